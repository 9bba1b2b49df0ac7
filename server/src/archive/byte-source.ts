import { closeSync, fstatSync, openSync, statSync } from 'node:fs'
import { Refusal, UsageError, causeOf } from '../core/errors'
import { KiB, MiB } from '../core/phrases'
import { DiskFile, fill } from '../files/disk-file'
import { baseName } from '../files/paths'

/** The bytes of an archive, wherever they lie. */
export interface ByteSource {
  readonly size: number
  /** Shorter than `length` at the end. The next read may overwrite what it returns. */
  view(position: number, length: number): Buffer
}

/** Large entries are read in pieces of this size. Smaller ones cost more in turns with zlib's thread. */
export const WINDOW_BYTES = MiB
const READ_AHEAD_BYTES = 256 * KiB

export class Slice implements ByteSource {
  constructor(
    private readonly source: ByteSource,
    private readonly start: number,
    readonly size: number,
  ) {}

  view(position: number, length: number): Buffer {
    return this.source.view(this.start + position, Math.max(Math.min(length, this.size - position), 0))
  }
}

export function* piecesOf(source: ByteSource): Generator<Buffer, void> {
  for (let at = 0; at < source.size; at += WINDOW_BYTES) yield source.view(at, WINDOW_BYTES)
}

/** Reads ahead, so that thousands of small entries cost few calls. It keeps no descriptor, so nobody has to close it. */
export class FileSource implements ByteSource {
  readonly #file: DiskFile
  readonly #buffer = Buffer.allocUnsafe(WINDOW_BYTES)
  #window: Buffer = Buffer.alloc(0)
  #windowStart = 0

  constructor(path: string) {
    try {
      const stats = statSync(path)
      if (!stats.isFile()) throw new Error('it is not an ordinary file')
      closeSync(openSync(path, 'r'))
      this.#file = new DiskFile(path, stats)
    } catch (error) {
      throw new UsageError(`${baseName(path)} cannot be read: ${causeOf(error)}.`)
    }
  }

  get size(): number {
    return this.#file.size
  }

  view(position: number, wanted: number): Buffer {
    const length = Math.max(Math.min(wanted, this.size - position), 0)
    if (length > WINDOW_BYTES || length === 0) return this.#read(Buffer.allocUnsafe(length), position)
    if (position < this.#windowStart || position + length > this.#windowStart + this.#window.length) {
      this.#window = this.#read(this.#buffer.subarray(0, Math.max(length, READ_AHEAD_BYTES)), position)
      this.#windowStart = position
    }
    return this.#window.subarray(position - this.#windowStart, position - this.#windowStart + length)
  }

  #read(buffer: Buffer, position: number): Buffer {
    if (buffer.length === 0) return buffer
    const descriptor = openSync(this.#file.path, 'r')
    try {
      if (this.#file.matches(fstatSync(descriptor))) return fill(descriptor, buffer, position)
      throw new Refusal(`${baseName(this.#file.path)} changed while it was being read. Try again.`)
    } finally {
      closeSync(descriptor)
    }
  }
}
