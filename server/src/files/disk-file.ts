import { type Dirent, type Stats, closeSync, existsSync, openSync, readFileSync, readSync, statSync } from 'node:fs'
import { memoize } from '../core/lazy'
import { KiB, formatSize } from '../core/phrases'
import { FolderReader } from './folder-reader'
import { ancestry, baseName, isWithin, joinPath, parentOf } from './paths'
import { TreeFile } from './tree-file'

const CHUNK_BYTES = 512 * KiB

export class DiskFile extends TreeFile {
  readonly #changedAt: number
  readonly #inode: number

  constructor(
    readonly path: string,
    stats: Stats = statSync(path),
  ) {
    super(stats.size, (stats.mode & 0o100) !== 0)
    this.#changedAt = stats.ctimeMs
    this.#inode = stats.ino
  }

  /** Whether a new look at the disk shows the file that this one stands for. */
  matches(stats: Stats): boolean {
    return stats.size === this.size && stats.ctimeMs === this.#changedAt && stats.ino === this.#inode
  }

  override hasChanged(): boolean {
    const stats = statOrNothing(this.path)
    return !stats || !this.matches(stats)
  }

  read(limit = this.size): Buffer {
    const bytes = Buffer.allocUnsafe(Math.min(limit, this.size))
    if (bytes.length === 0) return bytes
    const descriptor = openSync(this.path, 'r')
    try {
      return fill(descriptor, bytes, 0)
    } finally {
      closeSync(descriptor)
    }
  }

  override *chunks(): Generator<Buffer> {
    if (this.size <= CHUNK_BYTES) {
      yield this.read()
      return
    }
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
    const descriptor = openSync(this.path, 'r')
    try {
      for (let at = 0; at < this.size; at += CHUNK_BYTES) yield fill(descriptor, buffer.subarray(0, this.size - at), at)
    } finally {
      closeSync(descriptor)
    }
  }
}

/** Reads from `position` until `buffer` is full or the file ends. */
export function fill(descriptor: number, buffer: Buffer, position: number): Buffer {
  let length = 0
  while (length < buffer.length) {
    const count = readSync(descriptor, buffer, length, buffer.length - length, position + length)
    if (count === 0) return buffer.subarray(0, length)
    length += count
  }
  return buffer
}

/** What a path leads to, or nothing where it cannot be reached for any reason. */
export function statOrNothing(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

// Each of a folder's thousands of files may be asked about.
const composedNamesIn = memoize(
  (entries: Dirent[]): Set<string> => new Set(entries.map(({ name }) => name.normalize())),
)

/** Whether `relative` is there in this very spelling. On Windows and macOS, `Notes.md` also opens `notes.md`. */
export function existsAsSpelled(folder: string, relative: string, folders = new FolderReader()): boolean {
  const path = joinPath(folder, relative)
  const isListed = (at: string): boolean => {
    const names = composedNamesIn(folders.listOrNothing(parentOf(at)))
    // A folder that cannot be listed may still be entered.
    return names.size === 0 || names.has(baseName(at).normalize())
  }
  return existsSync(path) && [...ancestry(path)].every((at) => isWithin(at, folder) || isListed(at))
}

/** Throws for a named pipe or a device, where a read might never end, and for a file of more than `limit` bytes. */
export function readOrdinaryFile(path: string, limit: number): Buffer {
  const stats = statSync(path)
  if (!stats.isFile()) throw new Error('it is not an ordinary file')
  if (stats.size > limit) throw new Error(`it is larger than ${formatSize(limit)}`)
  return readFileSync(path)
}
