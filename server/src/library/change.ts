import * as fs from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { Refusal, causeOf, codeOf } from '../core/errors'
import type { TaskControl } from '../core/task'
import { sha256 } from '../files/digest'
import type { FileTree } from '../files/file-tree'
import { isWithin, joinPath, parentOf, unsafePathCause } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { unwritableCause } from '../files/windows-names'
import { moveTogether, newBackup, undoOpenChange } from './journal'
import { LOCK_FILE, STAGING, STATE_FOLDER, hasOpenChange, isOccupied, isVacant, placeIn } from './locations'
import { type Lock, lockFileOf } from './lock-file'
import type { Move } from './move-apart'
import type { Replacement } from './replace-files'
import { attemptTidying, isClaim, lockLibrary } from './writer-lock'

/** What to do to a library, in this order. Every path is relative to it. */
export interface Change {
  /** Names the backup. */
  action: 'import' | 'remove' | 'add' | 'install' | 'uninstall' | 'submit'
  /** The backup's folder, for a change that must know it beforehand. */
  backup?: string
  /** A host reads the folder that is swapped, so its place must not be left empty even if this process is killed. */
  outlastsKill?: boolean
  moves: Move[]
  /** Files and folders that go to the backup. */
  displaced: string[]
  /** Files and folders that go with no backup, since nothing of the user's is in them. */
  discarded: string[]
  /** What passes from a folder that goes into the folder that arrives in its place. */
  carried: string[]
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
  discarded: [],
  carried: [],
  files: new Map(),
  arriving: [],
})

/** Adds a package's files at `folder`. With a replacement, they take the place of the files that are there. */
export function putTree(change: Change, folder: string, tree: FileTree, replacement?: Replacement): void {
  for (const [path, file] of tree.files) change.files.set(joinPath(folder, path), file)
  for (const path of replacement?.displaced ?? []) change.displaced.push(joinPath(folder, path))
  for (const path of replacement?.arriving ?? ['']) change.arriving.push(joinPath(folder, path))
}

export function overwriteFile(change: Change, path: string, file: TreeFile, { backsUp = false } = {}): void {
  change[backsUp ? 'displaced' : 'discarded'].push(path)
  change.files.set(path, file)
  change.arriving.push(path)
}

/** Adds a file that records the change. Its earlier content goes with the backup, if there is one. */
export const putRecord = (change: Change, path: string, file: TreeFile): void =>
  overwriteFile(change, path, file, { backsUp: change.displaced.length > 0 })

/** The lock file changes in the same step as what it records. */
export function putLockFile(change: Change, before: Lock, after: Lock): void {
  const file = lockFileOf(after)
  if (file.digest() !== lockFileOf(before).digest()) putRecord(change, LOCK_FILE, file)
}

/** Runs `work` while no other Skillwright may write to the library. */
export async function asOnlyWriter<T>(library: string, work: () => T | Promise<T>): Promise<T> {
  const isNew = !isOccupied(library)
  const release = lockLibrary(library)
  try {
    undoOpenChange(library)
    return await work()
  } finally {
    attemptTidying(() => dropIdleIgnoreFile(library))
    release()
    if (isNew) attemptTidying(() => fs.rmdirSync(library))
  }
}

/** So that a change with no backup leaves no folder of ours behind. */
function dropIdleIgnoreFile(library: string): void {
  const names = fs.readdirSync(placeIn(library, STATE_FOLDER)).filter((name) => !isClaim(name))
  if (names.join() === '.gitignore') fs.unlinkSync(joinPath(library, `${STATE_FOLDER}/.gitignore`))
}

function ignoreStateFolder(library: string): void {
  const file = placeIn(library, `${STATE_FOLDER}/.gitignore`)
  if (!fs.statSync(file, { throwIfNoEntry: false })?.size) fs.writeFileSync(file, '*\n')
}

/** Whole or not at all. Returns the folder of the backup, where anything was displaced. */
export async function applyChange(library: string, change: Change, control: TaskControl): Promise<string | null> {
  if (change.displaced.length + change.discarded.length + change.arriving.length === 0) return null
  const staging = placeIn(library, STAGING)
  const clearStaging = (): void => fs.rmSync(staging, { recursive: true, force: true })
  const backup = change.backup ?? newBackup(library, change.action)
  const isWorthKeeping = change.displaced.some((path) => isOccupied(joinPath(library, path)))
  try {
    ignoreStateFolder(library)
    clearStaging()
    await stage(joinPath(staging, 'new'), change.files, control)
    moveTogether(library, movesOf(library, change, backup), change)
  } catch (error) {
    if (control.signal?.aborted || codeOf(error) === undefined) throw error
    throw new Refusal(`The folder cannot be written, so nothing was changed: ${causeOf(error)}.`)
  } finally {
    // Undoing an unfinished change needs the staged files, to tell which moves were made.
    if (!hasOpenChange(library)) attemptTidying(clearStaging)
  }
  return isWorthKeeping ? joinPath(library, backup) : null
}

/** Each new folder moves in straight after the old one moves out, so a package is missing only between two renames. */
function movesOf(library: string, { moves, displaced, discarded, carried, arriving }: Change, backup: string): Move[] {
  const isThere = (path: string): boolean => isOccupied(joinPath(library, path))
  const leaving = new Map([
    ...discarded.filter(isThere).map((path) => [path, `${STAGING}/old`] as const),
    ...displaced.filter(isThere).map((path) => [path, backup] as const),
  ])
  /** An empty folder is in nobody's way. */
  function clear(path: string): Move[] {
    const isEmptyFolder = !leaving.has(path) && isThere(path) && isVacant(joinPath(library, path))
    const folder = isEmptyFolder ? `${STAGING}/old` : leaving.get(path)
    return folder === undefined ? [] : [{ from: path, to: `${folder}/${path}` }]
  }
  const isOverwritten = (path: string): boolean =>
    leaving.get(path) === `${STAGING}/old` && fs.lstatSync(joinPath(library, path)).isFile()
  const staged = (path: string): string => `${STAGING}/new/${path}`
  const replaced = new Set([...arriving, ...moves.map(({ to }) => to)])
  return [
    ...moves.flatMap((move) => [...clear(move.to), move]),
    ...[...leaving.keys()].filter((path) => !replaced.has(path)).flatMap(clear),
    ...arriving.flatMap((path) => [
      ...carried.filter((kept) => isWithin(path, kept)).map((kept) => ({ from: kept, to: staged(kept) })),
      ...clear(path).map((move) => (isOverwritten(path) ? { ...move, isCopy: true } : move)),
      { from: staged(path), to: path },
    ]),
  ]
}

async function stage(folder: string, files: Change['files'], { signal, onProgress }: TaskControl): Promise<void> {
  let done = 0
  for (const [path, file] of files) {
    const cause = unsafePathCause(path) ?? unwritableCause(path)
    if (cause) throw new Refusal(`${path} ${cause}, so nothing was written.`)
    const bytes = file.read()
    if (sha256([bytes]) !== file.digest())
      throw new Refusal(`The file to be copied to ${path} has just changed, so nothing was written. Try again.`)
    const target = joinPath(folder, path)
    fs.mkdirSync(parentOf(target), { recursive: true })
    fs.writeFileSync(target, bytes, { flag: 'wx', mode: file.executable ? 0o777 : 0o666 })
    onProgress?.({ label: 'Writing', done: ++done, total: files.size })
    if (done % FILES_BETWEEN_PAUSES === 0 || done === files.size) await setImmediate()
    signal?.throwIfAborted()
  }
}
