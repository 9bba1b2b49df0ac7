import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { Refusal } from '../core/errors'
import { MiB } from '../core/phrases'
import { readOrdinaryFile, statOrNothing } from '../files/disk-file'
import { ancestry, baseName, isWithin, joinPath, parentOf, relativePath, unsafePathCause } from '../files/paths'
import { realPathOf } from '../files/select-files'

// All relative to the library.
export { LOCK_FILE } from '../files/litter'
export const STATE_FOLDER = '.skillwright'
export const JOURNAL = `${STATE_FOLDER}/journal.json`
export const STAGING = `${STATE_FOLDER}/staging`
export const BACKUPS = `${STATE_FOLDER}/backups`
/** Where the first release recorded exports. */
export const OLD_EXPORT_RECORDS = `${STATE_FOLDER}/exports`

export const skillHome = (name: string): string => `skills/${name}`
export const specialistHome = (id: string): string => `specialists/${id}`

/** Whether anything has this path, a broken link included. */
export function isOccupied(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch {
    return false
  }
}

const MAX_RECORD_BYTES = 64 * MiB

/** The content of the lock file, the journal or another record of ours. */
export const readRecord = (path: string): Buffer => readOrdinaryFile(path, MAX_RECORD_BYTES)

/** A folder, and not a link to one. */
export const isRealFolder = (path: string): boolean => isOccupied(path) && lstatSync(path).isDirectory()

/** Whether a new package can take this path without displacing anything. */
export const isVacant = (path: string): boolean =>
  !isOccupied(path) || (isRealFolder(path) && readdirSync(path).length === 0)

/** Git runs what it finds in such a folder. */
export const isGitPath = (path: string): boolean => /(^|\/)(\.git[. ]*|git~1)(\/|$)/i.test(path)

const notAPlace = (path: string): string =>
  `Skillwright will not write to ${path}, which could lead out of the library or into a .git folder.`

/** Why writing to a relative path would not stay in the library, as a sentence. */
export function escapeFrom(library: string, path: string): string | undefined {
  if (unsafePathCause(path) || isGitPath(path)) return notAPlace(path)
  const reached = [...ancestry(joinPath(library, path))].find((at) => isWithin(library, at) && isOccupied(at))
  if (reached === undefined) return undefined
  if (statOrNothing(reached) && isWithin(realPathOf(library), realPathOf(reached))) {
    return isGitPath(relativePath(realPathOf(library), realPathOf(reached))) ? notAPlace(path) : undefined
  }
  return `${relativePath(library, reached)} leads out of the library through a link, and nothing is written there.`
}

/** The engine path of a place that is sure to lie in the library. */
export function placeIn(library: string, path: string): string {
  const escape = escapeFrom(library, path)
  if (escape) throw new Refusal(escape)
  return joinPath(library, path)
}

/** The same for one end of a rename. It may itself be a link that leads anywhere, as a rename does not follow it. */
export function entryIn(library: string, path: string): string {
  if (unsafePathCause(path) || isGitPath(path)) throw new Refusal(notAPlace(path))
  if (parentOf(path) !== '') placeIn(library, parentOf(path))
  return joinPath(library, path)
}

export const hasOpenChange = (library: string): boolean => existsSync(joinPath(library, JOURNAL))

export const unfinishedChangeIn = (folder: string): string =>
  `A change to ${folder} is unfinished, so some of its files may be out of place.`

/** The libraries with an unfinished change that lie above, at or directly under any of the paths. It is cheap. */
export function interruptedAround(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => [...ancestry(path), ...foldersIn(path)]))].filter(hasOpenChange)
}

function foldersIn(path: string): string[] {
  try {
    return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? joinPath(path, entry.name) : [],
    )
  } catch {
    return []
  }
}

/** What a plan must say of a folder with an unfinished change. */
export function unfinishedWarnings(library: string): string[] {
  const advice = 'If you go ahead, that change is undone first, and this plan may then be out of date.'
  return hasOpenChange(library) ? [`${unfinishedChangeIn(`the folder ${baseName(library)}`)} ${advice}`] : []
}
