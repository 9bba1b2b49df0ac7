import { isExceeded } from '../core/budget'
import { compareText } from '../core/diagnostic'
import { type FileTree, type Omission, treeOf } from '../files/file-tree'
import { isLitter } from '../files/litter'
import { baseName } from '../files/paths'
import { APP_OWNED_FILES } from '../skill/app-files'
import { skillBudgets } from '../skill/budgets'
import { withoutClashes } from './entry-faults'
import { ArchiveFile, type Unpacked } from './unpacker'

/** The start of a path, as far as its first name that starts with a dot. */
export const dotPartOf = (path: string): string | undefined => /^(?:[^/]*\/)*?\.[^/]*/.exec(path)?.[0]

const isDotPath = (path: string): boolean => path.startsWith('.') || path.includes('/.')

export const withinRoot = (root: string, name: string): string => (root === '' ? name : name.slice(root.length + 1))

/**
 * A Skill's files. Newer releases of the app leave out dot paths, so the rules see those as left out.
 * Older ones count them, so `whole` is what the budgets go by.
 */
export function skillTrees(
  path: string,
  root: string,
  items: readonly Unpacked[],
): Record<'kept' | 'dotted' | 'whole', FileTree> {
  const files = items
    .map((item): [string, ArchiveFile] => [withinRoot(root, item.name), new ArchiveFile(item)])
    .filter(([name]) => !APP_OWNED_FILES.includes(name))
  const whole = treeOf(path, withoutClashes(files))
  const dotted = treeOf(
    path,
    files.filter(([name]) => isDotPath(name)),
  )
  if (dotted.files.size === 0 || Object.values(skillBudgets(whole)).some(isExceeded))
    return { whole, kept: whole, dotted: treeOf(path, []) }

  const omitted = new Map<string, Omission>()
  for (const name of dotted.files.keys()) {
    const part = dotPartOf(name) ?? name
    omitted.set(part, { path: part, isFolder: part !== name, reason: isLitter(baseName(part)) ? 'litter' : 'dot-path' })
  }
  const kept = [...whole.files].filter(([name]) => !isDotPath(name))
  return { whole, dotted, kept: { ...treeOf(path, kept), omitted: [...omitted.values()] } }
}

/** Tells Skills apart by what was learnt while unpacking, without reading them again. */
export const fingerprintOf = (root: string, items: readonly Unpacked[]): string =>
  items
    .map(({ name, size, checksum }) => `${withinRoot(root, name)}\0${size}\0${checksum}`)
    .sort(compareText)
    .join('\n')
