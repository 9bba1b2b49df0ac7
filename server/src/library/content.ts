import { existsAsSpelled, statOrNothing } from '../files/disk-file'
import { type FileTree, digestOf } from '../files/file-tree'
import { isWanted } from '../files/litter'
import { isWithin, joinPath } from '../files/paths'
import { fileChanges } from '../inspection/compare'
import { MANIFEST_NAME, SKILLS_FOLDER } from '../open-science/specialist-files'
import type { InstalledSpecialist, Library } from './library'
import type { FileDifference } from './library-types'
import type { SpecialistRecord } from './lock-file'

export const only = (tree: FileTree, keeps: (path: string) => boolean): FileTree => ({
  ...tree,
  files: new Map([...tree.files].filter(([path]) => keeps(path))),
})

/** A Specialist without its bundled Skills. */
export const ownFiles = (tree: FileTree): FileTree => only(tree, (path) => !path.startsWith(`${SKILLS_FOLDER}/`))

/** For the lock file. It leaves out what no look at a folder would count. */
export const skillDigest = (tree: FileTree): string => `sha256:${digestOf(only(tree, isWanted))}`

/** Without the manifest, so that a new version of the same content has the same digest. */
export const specialistDigest = (tree: FileTree): string =>
  skillDigest(only(ownFiles(tree), (path) => path !== MANIFEST_NAME))

/** Whether a Specialist's files or Skills differ from a record. A Skill that only one side has is no change. */
export function differsFrom(record: SpecialistRecord, digest: string, skills: ReadonlyMap<string, string>): boolean {
  return (
    record.digest !== digest ||
    Object.entries(record.skills).some(([name, recorded]) => (skills.get(name) ?? recorded) !== recorded)
  )
}

/** A Skill's digest at its import. One that lies in a Specialist's folder is recorded with that Specialist. */
export function importedDigest(library: Library, name: string, bundledIn?: InstalledSpecialist): string | undefined {
  if (!bundledIn) return library.lock.skills.get(name)?.digest
  return library.ownedBy(bundledIn).includes(name) ? library.recordOf(bundledIn)?.skills[name] : undefined
}

/** An ignore rule of the library may hide a file that was imported, and that is no edit. */
export function isEdited(library: Library, path: string, recorded: string, digest: typeof skillDigest): boolean {
  const unignored = { isEssential: isWanted }
  return digest(library.filesOf(path)) !== recorded && digest(library.select(path, unignored)) !== recorded
}

/** What would be packed from an installed folder, and any other file there that the incoming package has too. */
export function installedFiles(library: Library, path: string, incoming: FileTree): FileTree {
  const tree = library.filesOf(path)
  const files = new Map(tree.files)
  for (const name of incoming.files.keys()) {
    const file = joinPath(path, name)
    if (files.has(name) || isFaulty(tree, name) || !statOrNothing(file)?.isFile()) continue
    if (existsAsSpelled(path, name, library.view.folders)) files.set(name, library.workspace.overlay.open(file))
  }
  return { ...tree, files }
}

const isFaulty = ({ faults }: FileTree, name: string): boolean => faults.some(({ path }) => isWithin(path, name))

export function differences(installed: FileTree, incoming: FileTree): FileDifference[] {
  return fileChanges(installed, incoming).map(({ path, change, before, after }) => ({
    path,
    change,
    installed: before,
    incoming: after,
  }))
}

export const comparison = (differing: readonly FileDifference[], where: string): string =>
  `It ${differing.length === 0 ? 'is the same as' : 'differs from'} the one in ${where}.`
