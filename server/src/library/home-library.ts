// A command may be run on a Specialist without being told of the library that knows its Skills and its versions.
import { Refusal } from '../core/errors'
import { ancestry, joinPath, parentOf, relativePath } from '../files/paths'
import { Workspace } from '../workspace/workspace'
import { lastExport } from './export-records'
import { isVacant, skillHome } from './locations'
import { type ExportRecord, type Lock, type SpecialistRecord, readLock } from './lock-file'

/** What one library's lock file says of a Specialist. */
export interface History {
  imported?: SpecialistRecord
  exported?: ExportRecord
}

/** For each folder above a Specialist's, nearest first. There is no history where the lock file cannot be read. */
export function historiesOf(folder: string, id: string): { root: string; history?: History }[] {
  return [...ancestry(parentOf(folder))].map((root) => {
    const lock = lockOrNothing(root)
    // The folder may have been renamed since.
    const own = <Kind extends SpecialistRecord>(record: Kind | undefined): Kind | undefined =>
      record && (record.path === relativePath(root, folder) || isVacant(joinPath(root, record.path)))
        ? record
        : undefined
    return { root, history: lock && { imported: own(lock.specialists.get(id)), exported: own(lock.exports.get(id)) } }
  })
}

function lockOrNothing(library: string): Lock | undefined {
  try {
    return readLock(library)
  } catch (error) {
    // The commands that need a lock file report its faults.
    if (error instanceof Refusal) return undefined
    throw error
  }
}

/** The library that knows most of a Specialist. Of two that know as much, it is `working`, or else the nearer. */
export function homeLibraryOf(folder: string, working: string): string {
  const [specialist] = new Workspace().add({ kind: 'specialist', path: folder }).identities
  const lock = lockOrNothing(working)
  if (specialist?.kind !== 'specialist' || specialist.id === null || !lock) return working
  const here = {
    imported: lock.specialists.get(specialist.id),
    exported: lastExport({ root: working, lock }, specialist),
  }
  const all = [{ root: working, history: here }, ...historiesOf(folder, specialist.id)]
  // An export from the wrong folder leaves a record too, but one without the library's Skills.
  const knowsSkills = ({ imported, exported }: History): boolean =>
    Object.keys(exported?.choice ?? {}).length > 0 ||
    Object.keys({ ...imported?.skills, ...exported?.skills }).some((name) =>
      isVacant(joinPath(folder, skillHome(name))),
    )
  const home =
    all.find(({ history }) => history && knowsSkills(history)) ??
    all.find(({ history }) => history?.imported ?? history?.exported) ??
    // Opening that library will say what is wrong with its lock file.
    all.find(({ history }) => !history)
  return home?.root ?? working
}
