import { groupBy } from '../core/group-by'
import { memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import { type FileTree, sourceOf } from '../files/file-tree'
import { baseName, parentOf } from '../files/paths'
import { MAX_HANDWRITTEN_BYTES, MAX_PACKAGE_TEXT, isScriptName } from '../files/scripts'
import { MAX_TEXT_BYTES, type TreeFile } from '../files/tree-file'
import { documentOf, documentPathIn } from '../open-science/skill-verdict'
import { isMarkdown } from './mentions'

interface Handwritten {
  tree: FileTree
  path: string
  kind: 'markdown' | 'script' | 'data'
  file: TreeFile
}

export interface SkillText extends Omit<Handwritten, 'tree'> {
  source: SourceText
}

/** A folder with more files is a data set, which nobody writes by hand or names file by file. */
export const DATA_SET_FILES = 200

const DATA = /\.(?:txt|json|ya?ml|toml|tex|html|csv|tsv)$|(?:^|\/)[^./]+$/i

function kindOf(path: string, size: number): SkillText['kind'] | undefined {
  if (isMarkdown(path)) return 'markdown'
  if (size > MAX_HANDWRITTEN_BYTES) return undefined
  if (isScriptName(path)) return 'script'
  return DATA.test(path) ? 'data' : undefined
}

/** The files that people write by hand, by their names and sizes. Where there is too much text, data gives way first. */
export const handwrittenFilesOf = memoize((tree: FileTree): { read: Handwritten[]; unread: Handwritten[] } => {
  const [written, data]: [Handwritten[], Handwritten[]] = [[], []]
  const documentPath = documentPathIn(tree)
  tree.files.forEach((file, path) => {
    const kind = file.size === 0 ? undefined : kindOf(path, file.size)
    if (kind === 'data') data.push({ tree, path, kind, file })
    else if (kind) written[path === documentPath ? 'unshift' : 'push']({ tree, path, kind, file })
  })
  let room = MAX_PACKAGE_TEXT
  const fits = ({ file }: Handwritten): boolean => (room -= Math.min(file.size, MAX_TEXT_BYTES)) >= 0
  const folders = [...groupBy(data, ({ path }) => parentOf(path)).values()]
  const read = [...written, ...folders.filter(({ length }) => length <= DATA_SET_FILES).flat()].filter(fits)
  return { read, unread: written.slice(read.length) }
})

/** One of them as text. Every rule takes it from here, so it is read, indexed and masked once. */
const textOf = memoize(({ tree, path, kind, file }: Handwritten): SkillText[] => {
  const source = path === documentPathIn(tree) ? documentOf(tree)?.source : readableSource(tree, path)
  return source ? [{ path, kind: kind === 'data' && source.text.startsWith('#!') ? 'script' : kind, file, source }] : []
})

export const textsOf = memoize((tree: FileTree): SkillText[] => handwrittenFilesOf(tree).read.flatMap(textOf))

/** It reads no script, since the rules that need those may be off. */
export const markdownOf = memoize((tree: FileTree): SkillText[] =>
  handwrittenFilesOf(tree)
    .read.filter(({ kind }) => kind === 'markdown')
    .flatMap(textOf),
)

/** A file that cannot be read has a rule of its own. */
export function readableSource(tree: FileTree, path: string): SourceText | undefined {
  try {
    return sourceOf(tree, path)
  } catch {
    return undefined
  }
}

/** A README and the like are for people, who do have the repository that they speak of. */
export const isForPeople = (path: string): boolean =>
  /^(?:(?:\w+-)?readme|changelog|contributing|publish|install(?:ation)?)(?:\.[a-z-]+)?(?:\.(?:md|txt|rst))$|^readme$/i.test(
    baseName(path),
  )
