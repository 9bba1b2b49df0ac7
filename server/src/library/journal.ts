import * as fs from 'node:fs'
import { Refusal, causeOf } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { ancestry, joinPath, parentOf } from '../files/paths'
import { renameWithRetries } from '../files/rename'
import { isMap } from '../syntax/yaml-block'
import { BACKUPS, JOURNAL, STAGING, entryIn, hasOpenChange, isOccupied, placeIn, readRecord } from './locations'
import { type Move, moveApart } from './move-apart'
import { LibraryBusy, attemptTidying, lockLibrary } from './writer-lock'

/** While this file exists, the change that it lists is unfinished. Its paths are relative to the library. */
interface Journal {
  version: 1
  moves: Move[]
  /** Made for the moves, the outermost first. */
  folders: string[]
}

/** Makes all the moves or none. Undoing them takes only renames, which work on a full disk. */
export function moveTogether(library: string, moves: Move[], { outlastsKill = false } = {}): void {
  const above = moves.flatMap(({ to }) => [...ancestry(parentOf(to))].reverse())
  const folders = [...new Set(above)].filter((folder) => folder !== '' && !isOccupied(joinPath(library, folder)))
  const journal: Journal = { version: 1, moves, folders }
  const placed = moves.map((move) => ({ ...move, from: entryIn(library, move.from), to: entryIn(library, move.to) }))
  try {
    writeAtomically(placeIn(library, JOURNAL), JSON.stringify(journal, null, 2), { replace: false })
    for (const folder of folders) fs.mkdirSync(joinPath(library, folder))
    const made = outlastsKill ? moveApart(placed) : 0
    for (const [index, { from, to, isCopy }] of [...moves.entries()].slice(made)) {
      const [source, target] = [joinPath(library, from), joinPath(library, to)]
      const assertFree = (): void => {
        if (isOccupied(target))
          throw new Refusal(`Something else has just created ${to}, so nothing was changed. Try again.`)
      }
      if (isCopy) fs.copyFileSync(source, target, fs.constants.COPYFILE_EXCL)
      else renameWithRetries(source, target, moves[index - 1]?.isCopy ? undefined : assertFree)
    }
    fs.unlinkSync(joinPath(library, JOURNAL))
  } catch (error) {
    if (hasOpenChange(library)) undo(library, journal)
    throw error
  }
}

/** It can itself be cut short and run again. A move can put a link in place, so each path is checked when it is used. */
function undo(library: string, { moves, folders }: Journal): void {
  try {
    for (const move of moves.toReversed()) {
      const [from, to] = [entryIn(library, move.from), entryIn(library, move.to)]
      if (!isOccupied(from) && isOccupied(to)) renameWithRetries(to, from)
    }
    for (const folder of folders.toReversed()) attemptTidying(() => fs.rmdirSync(placeIn(library, folder)))
    fs.unlinkSync(joinPath(library, JOURNAL))
  } catch (error) {
    const cause = causeOf(error).replace(/\.$/, '')
    throw new Refusal(
      `An unfinished change to the library cannot be undone yet: ${cause}. The next command that writes to it tries again.`,
    )
  }
}

function readJournal(library: string): Journal {
  const isText = (value: unknown): boolean => typeof value === 'string'
  const isMove = (move: unknown): boolean => isMap(move) && isText(move.from) && isText(move.to)
  try {
    const journal = JSON.parse(readRecord(placeIn(library, JOURNAL)).toString()) as Journal
    if (journal.version === 1 && journal.moves.every(isMove) && journal.folders.every(isText)) return journal
  } catch {
    // Refused below, like one of another version.
  }
  throw new Refusal(
    `${JOURNAL} lists an unfinished change, and this Skillwright cannot read it. Use the release that wrote it, or restore the library from ${BACKUPS} and delete that file.`,
  )
}

/** A new folder's path under the backups, which sorts by time. */
export function newBackup(library: string, action: string): string {
  const stem = `${BACKUPS}/${new Date().toISOString().slice(0, 19).replaceAll(':', '')}Z-${action}`
  let path = stem
  for (let count = 2; isOccupied(joinPath(library, path)); count++) path = `${stem}-${count}`
  return path
}

/** For the holder of the lock. Returns whether there was a change to undo. */
export function undoOpenChange(library: string): boolean {
  if (!hasOpenChange(library)) return false
  undo(library, readJournal(library))
  // Someone may have edited a package that had already moved in, so what came back out is kept.
  attemptTidying(() => {
    fs.mkdirSync(placeIn(library, BACKUPS), { recursive: true })
    renameWithRetries(placeIn(library, STAGING), placeIn(library, newBackup(library, 'interrupted')))
  })
  return true
}

/** Undoes a change that a killed process left open. One that is still under way is left to its writer. */
export function recoverLibrary(library: string): 'whole' | 'mended' | 'busy' {
  if (!hasOpenChange(library)) return 'whole'
  let release: (() => void) | undefined
  try {
    release = lockLibrary(library)
    return undoOpenChange(library) ? 'mended' : 'whole'
  } catch (error) {
    if (error instanceof LibraryBusy) return 'busy'
    throw error
  } finally {
    release?.()
  }
}
