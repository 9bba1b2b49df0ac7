import { existsSync } from 'node:fs'
import { memoize } from '../core/lazy'
import { type FileTree, type Omission, foldersOf } from '../files/file-tree'
import { caseBlindKey, isWithin, joinPath } from '../files/paths'

export type Lookup =
  | { status: 'found' | 'missing' | 'outside'; target: string }
  /** `target` is spelt as the file is. */
  | { status: 'wrong-case'; target: string }
  | { status: 'left-out'; target: string; omission: Omission }

const byBlindKey = memoize(
  (tree: FileTree) => new Map([...foldersOf(tree), ...tree.files.keys()].map((path) => [caseBlindKey(path), path])),
)

/** What a normalized path, relative to the Skill's root, leads to. */
export function lookUp(tree: FileTree, target: string): Lookup {
  if (tree.files.has(target) || target === '' || foldersOf(tree).has(target)) return { status: 'found', target }
  if (isWithin('..', target)) return { status: 'outside', target }
  // The fault of a link or an unreadable file is reported where it lies.
  if (tree.faults.some(({ path }) => isWithin(path, target))) return { status: 'found', target }

  const omission = tree.omitted.find(({ path }) => isWithin(path, target) || isWithin(target, path))
  const isThere = (): boolean => !tree.onDisk || existsSync(joinPath(omission?.skillFolder ?? tree.root, target))
  if (omission && isThere()) return { status: 'left-out', target, omission }

  const actual = byBlindKey(tree).get(caseBlindKey(target))
  if (actual === undefined) return { status: 'missing', target }
  // macOS stores accents decomposed, and finds such a file under either spelling.
  return { status: actual.normalize('NFC') === target.normalize('NFC') ? 'found' : 'wrong-case', target: actual }
}
