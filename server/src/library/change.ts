import * as fs from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { Refusal, causeOf, codeOf } from '../core/errors'
import type { TaskControl } from '../core/task'
import { sha256 } from '../files/digest'
import { joinPath, parentOf, unsafePathCause } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { unwritableCause } from '../files/windows-names'
import { type Move, moveTogether, newBackup, undoOpenChange } from './journal'
import { LOCK_FILE, STAGING, STATE_FOLDER, hasOpenChange, isOccupied, isVacant, placeIn } from './locations'
import { type Lock, lockFileOf } from './lock-file'
import { attemptTidying, lockLibrary } from './writer-lock'

/** What to do to a library, in this order. Every path is relative to it. */
export interface Change {
  /** Names the backup. */
  action: 'import' | 'remove'
  moves: Move[]
  /** Files and folders that go to the backup. */
  displaced: string[]
  /** The new content, by its path. */
  files: Map<string, TreeFile>
  /** The files and folders that hold all of `files`, each of which arrives by one rename. */
  arriving: string[]
}

const FILES_BETWEEN_PAUSES = 64

export const emptyChange = (action: Change['action']): Change => ({
  action,
  moves: [],
  displaced: [],
  files: new Map(),
  arriving: [],
})

/** The lock file changes in the same step as what it records. */
export function withLockFile(change: Change, before: Lock, after: Lock): Change {
  const file = lockFileOf(after)
  if (file.digest() === lockFileOf(before).digest()) return change
  return {
    ...change,
    displaced: [...change.displaced, LOCK_FILE],
    files: new Map(change.files).set(LOCK_FILE, file),
    arriving: [...change.arriving, LOCK_FILE],
  }
}

/** Runs `work` as the only writer of a whole library. */
export async function asOnlyWriter<T>(library: string, work: () => T | Promise<T>): Promise<T> {
  const isNew = !isOccupied(library)
  const release = lockLibrary(library)
  try {
    undoOpenChange(library)
    return await work()
  } finally {
    release()
    if (isNew) attemptTidying(() => fs.rmdirSync(library))
  }
}

function ignoreStateFolder(library: string): void {
  const file = placeIn(library, `${STATE_FOLDER}/.gitignore`)
  if (!fs.statSync(file, { throwIfNoEntry: false })?.size) fs.writeFileSync(file, '*\n')
}

/** Whole or not at all. Returns the folder of the backup, where anything but the lock file was displaced. */
export async function applyChange(library: string, change: Change, control: TaskControl): Promise<string | null> {
  if (change.displaced.length + change.arriving.length === 0) return null
  const staging = placeIn(library, STAGING)
  const clearStaging = (): void => fs.rmSync(staging, { recursive: true, force: true })
  const backup = newBackup(library, change.action)
  const isThere = (path: string): boolean => isOccupied(joinPath(library, path))
  const displaced = change.displaced.filter(isThere)
  const isWorthKeeping = displaced.some((path) => path !== LOCK_FILE)
  const arrivals = change.arriving.map((path) => ({ from: `${STAGING}/new/${path}`, to: path }))
  const emptyFolders = [...change.moves, ...arrivals]
    .map(({ to }) => to)
    .filter((path) => isThere(path) && !displaced.includes(path) && isVacant(joinPath(library, path)))
  const setAside = (folder: string) => (path: string) => ({ from: path, to: `${folder}/${path}` })
  try {
    ignoreStateFolder(library)
    clearStaging()
    await stage(joinPath(staging, 'new'), change.files, control)
    moveTogether(library, [
      ...emptyFolders.map(setAside(`${STAGING}/old`)),
      ...change.moves,
      ...displaced.map(setAside(isWorthKeeping ? backup : `${STAGING}/old`)),
      ...arrivals,
    ])
  } catch (error) {
    if (control.signal?.aborted || codeOf(error) === undefined) throw error
    throw new Refusal(`The library cannot be written, and is as it was: ${causeOf(error)}.`)
  } finally {
    // An open journal tells what was moved by what is still staged.
    if (!hasOpenChange(library)) attemptTidying(clearStaging)
  }
  return isWorthKeeping ? joinPath(library, backup) : null
}

async function stage(folder: string, files: Change['files'], { signal, onProgress }: TaskControl): Promise<void> {
  let done = 0
  for (const [path, file] of files) {
    const cause = unsafePathCause(path) ?? unwritableCause(path)
    if (cause) throw new Refusal(`${path} ${cause}, so nothing was imported.`)
    const bytes = file.read()
    if (sha256([bytes]) !== file.digest()) throw new Refusal(`The source of ${path} has just changed. Preview again.`)
    const target = joinPath(folder, path)
    fs.mkdirSync(parentOf(target), { recursive: true })
    fs.writeFileSync(target, bytes, { flag: 'wx', mode: file.executable ? 0o777 : 0o666 })
    onProgress?.({ label: 'Writing', done: ++done, total: files.size })
    if (done % FILES_BETWEEN_PAUSES === 0 || done === files.size) await setImmediate()
    signal?.throwIfAborted()
  }
}
