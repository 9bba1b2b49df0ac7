// An ignore line goes by a file's path, so a copy or a move can change what is packed although no line has changed.
import { quotePaths } from '../core/phrases'
import { statOrNothing } from './disk-file'
import type { Omission } from './file-tree'
import { IGNORE_FILES, type IgnoreRules, InheritedIgnores } from './ignore-rules'
import { type Move, joinPath, movedPath, parentOf } from './paths'

export type IgnoreTest = (path: string, isFolder: boolean) => boolean

/** The ignore files as they will lie once the moves are done. */
export function ignoresAfter(moves: readonly Move[]): InheritedIgnores {
  const back = moves.map(({ from, to }) => ({ from: to, to: from }))
  return new InheritedIgnores((path) => movedPath(back, path))
}

/** Says of a path whether it would be ignored in a package at `root`. Neither has to exist yet. */
export function ignoreTestAt(ignores: InheritedIgnores, root: string): IgnoreTest {
  const byFolder = new Map<string, IgnoreRules>()
  function rulesIn(folder: string): IgnoreRules {
    const known = byFolder.get(folder)
    if (known) return known
    const place = joinPath(root, folder)
    const outer = folder === '' ? ignores.above(root, false) : rulesIn(parentOf(folder)).inside(place)
    const rules = IGNORE_FILES.map((name) => ignores.locate(joinPath(place, name)))
      .filter((file) => statOrNothing(file))
      .reduce((some, file) => some.with(file, place), outer)
    byFolder.set(folder, rules)
    return rules
  }
  return (path, isFolder) => typeof rulesIn(parentOf(path)).judge(joinPath(root, path), isFolder) === 'object'
}

/** `folder` is the package's, as the reader knows it. */
export function exposedWarnings(folder: string, cause: string, omissions: readonly Omission[]): string[] {
  const names = omissions.map(({ path, isFolder }) => (isFolder ? `${path}/` : path))
  const message = `${cause}, ${quotePaths(names)} will no longer be ignored, and will be packed. If that is private, list it in ${folder}/.skillignore afterwards.`
  return names.length > 0 ? [message] : []
}
