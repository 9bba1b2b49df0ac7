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
  path: string
  kind: 'markdown' | 'script' | 'data'
  file: TreeFile
}

export interface SkillText extends Handwritten {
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
export function handwrittenFilesOf(tree: FileTree): { read: Handwritten[]; unread: Handwritten[] } {
  const [written, data]: [Handwritten[], Handwritten[]] = [[], []]
  const documentPath = documentPathIn(tree)
  tree.files.forEach((file, path) => {
    const kind = file.size === 0 ? undefined : kindOf(path, file.size)
    if (kind === 'data') data.push({ path, kind, file })
    else if (kind) written[path === documentPath ? 'unshift' : 'push']({ path, kind, file })
  })
  let room = MAX_PACKAGE_TEXT
  const fits = ({ file }: Handwritten): boolean => (room -= Math.min(file.size, MAX_TEXT_BYTES)) >= 0
  const folders = [...groupBy(data, ({ path }) => parentOf(path)).values()]
  const read = [...written, ...folders.filter(({ length }) => length <= DATA_SET_FILES).flat()].filter(fits)
  return { read, unread: written.slice(read.length) }
}

/** Those files as text. Every rule takes them from here, so each is read, indexed and masked once. */
export const textsOf = memoize((tree: FileTree): SkillText[] => {
  const documentPath = documentPathIn(tree)
  return handwrittenFilesOf(tree).read.flatMap(({ path, kind, file }) => {
    const source = path === documentPath ? documentOf(tree)?.source : readableSource(tree, path)
    return source ? { path, kind: kind === 'data' && source.text.startsWith('#!') ? 'script' : kind, file, source } : []
  })
})

export const markdownOf = (tree: FileTree): SkillText[] => textsOf(tree).filter(({ kind }) => kind === 'markdown')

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
