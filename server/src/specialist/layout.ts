import { type FileTree, sortedFiles } from '../files/file-tree'
import { baseName, caseBlindKey, depthOf, unsafePathCause } from '../files/paths'
import { isWrapped } from './budgets'
import { MANIFEST_NAME } from './recognize'

export const SKILLS_FOLDER = 'skills'

export interface PathFault {
  path: string
  /** A clause about the file: "has a backslash in its path". */
  cause: string
}

export const refusedPathCause = (path: string): string | undefined =>
  unsafePathCause(path) ?? (/(^|\/)\.?(\/|$)/.test(path) ? 'has an empty or "." segment in its path' : undefined)

/** The paths for which the app refuses the whole archive. */
export function unsafePaths(tree: FileTree): PathFault[] {
  const firstByKey = new Map<string, string>()
  return sortedFiles(tree).flatMap(([path]) => {
    const key = caseBlindKey(path)
    const twin = firstByKey.get(key)
    if (twin === undefined) firstByKey.set(key, path)
    const difference = twin?.normalize() === path.normalize() ? 'how its accents are encoded' : 'letter case'
    const cause =
      refusedPathCause(path) ?? (twin === undefined ? undefined : `differs from ${twin} only in ${difference}`)
    return cause === undefined ? [] : { path, cause }
  })
}

/** Each makes the app take its folder for a second package. */
export const rivalManifests = (tree: FileTree): string[] =>
  isWrapped(tree)
    ? []
    : [...tree.files.keys()].filter((path) => depthOf(path) === 1 && baseName(path) === MANIFEST_NAME)

/** The names of the folders in `skills/`, in order. */
export function skillFolders(tree: FileTree): string[] {
  const names = new Set<string>()
  for (const path of tree.files.keys()) {
    const [top, name, below] = path.split('/', 3)
    if (top === SKILLS_FOLDER && name && below !== undefined) names.add(name)
  }
  return [...names].sort()
}
