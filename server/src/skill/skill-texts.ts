import { memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import { MAX_HANDWRITTEN_BYTES, isScriptName } from '../files/scripts'
import { readableSource } from './broken-mentions'
import { isMarkdown } from './mentions'

export interface SkillText {
  path: string
  kind: 'markdown' | 'script' | 'data'
  source: SourceText
}

const DATA = /\.(?:txt|json|ya?ml|toml|tex|html|csv|tsv)$/i

function kindOf(path: string, size: number): SkillText['kind'] | undefined {
  if (isMarkdown(path)) return 'markdown'
  if (size > MAX_HANDWRITTEN_BYTES) return undefined
  if (isScriptName(path)) return 'script'
  return DATA.test(path) || !baseName(path).includes('.') ? 'data' : undefined
}

/** The files of a Skill that people write by hand. */
export const textsOf = memoize((tree: FileTree): SkillText[] => {
  const texts: SkillText[] = []
  for (const [path, { size }] of tree.files) {
    const kind = size === 0 ? undefined : kindOf(path, size)
    const source = kind && readableSource(tree, path)
    if (source) texts.push({ path, kind: kind === 'data' && source.text.startsWith('#!') ? 'script' : kind, source })
  }
  return texts
})

/** A README and the like are for people, who do have the repository that they speak of. */
export const isForPeople = (path: string): boolean =>
  /^(?:(?:\w+-)?readme|changelog|contributing|publish|install(?:ation)?)(?:\.[a-z-]+)?(?:\.(?:md|txt|rst))$|^readme$/i.test(
    baseName(path),
  )
