// An ignore line goes by a file's path, so a copy or a move can change what is packed although no line has changed.
import { quotePaths } from '../core/phrases'
import type { Omission } from './file-tree'
import { type IgnoreRules, InheritedIgnores } from './ignore-rules'
import { type Move, joinPath, movedPath, parentOf } from './paths'

export type IgnoreTest = (path: string, isFolder: boolean) => boolean

/** The ignore files as they will lie once the moves are done. `edited` has new texts, by the files' present paths. */
export function ignoresAfter(moves: readonly Move[], edited?: ReadonlyMap<string, string>): InheritedIgnores {
  const back = moves.map(({ from, to }) => ({ from: to, to: from }))
  function locate(path: string): string {
    const present = movedPath(back, path)
    // Nothing will lie where a file has moved away.
    return present === path && movedPath(moves, path) !== path ? '' : present
  }
  return new InheritedIgnores(locate, edited)
}

/** Says of a path whether it would be ignored in a package at `root`. Neither has to exist yet. */
export function ignoreTestAt(ignores: InheritedIgnores, root: string): IgnoreTest {
  const byFolder = new Map<string, IgnoreRules>()
  function rulesIn(folder: string): IgnoreRules {
    const known = byFolder.get(folder)
    if (known) return known
    const place = joinPath(root, folder)
    const outer = folder === '' ? ignores.above(root, false) : rulesIn(parentOf(folder)).inside(place)
    const rules = ignores.withFilesIn(place, outer)
    byFolder.set(folder, rules)
    return rules
  }
  return (path, isFolder) => typeof rulesIn(parentOf(path)).judge(joinPath(root, path), isFolder) === 'object'
}

/** `folder` is the package's, as the reader knows it. */
export function exposedWarnings(
  folder: string,
  cause: string,
  omissions: readonly Pick<Omission, 'path' | 'isFolder'>[],
): string[] {
  const names = omissions.map(({ path, isFolder }) => (isFolder ? `${path}/` : path))
  const message = `${cause}, ${quotePaths(names)} will no longer be ignored, and will be packed. If that is private, list it in ${folder}/.skillignore afterwards.`
  return names.length > 0 ? [message] : []
}
