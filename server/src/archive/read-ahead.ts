// Starting zlib costs more than inflating a small file. So small entries are framed as the members of one gzip stream,
// which zlib inflates in one call, checking each against its declared size and checksum.
import { type Gunzip, constants, gunzip } from 'node:zlib'
import { KiB, MiB } from '../core/phrases'
import type { ByteSource } from './byte-source'
import { DEFLATE, type ZipEntry } from './directory'
import { locate } from './entry-data'

const SMALL_BYTES = 16 * KiB
const BATCH_ENTRIES = 256
/** An entry that is read ahead may never be asked for, so this work has a limit of its own. */
const MAX_BYTES_AHEAD = 128 * MiB

const MEMBER_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0])
const MEMBER_MAGIC = MEMBER_HEADER.subarray(0, 3)
const TRAILER_BYTES = 8

const isSmall = ({ method, declaredSize, packedSize, needsZip64 }: ZipEntry): boolean =>
  method === DEFLATE && !needsZip64 && declaredSize > 0 && Math.max(declaredSize, packedSize) <= SMALL_BYTES

interface Archive {
  source: ByteSource
  entries: readonly ZipEntry[]
}

interface Batch {
  entries: ZipEntry[]
  /** The index of the first entry after it. */
  end: number
  contents: Promise<Buffer[] | undefined>
}

/** For a reader that asks for entries in order. zlib's thread inflates the next batch while this one is read. */
export class ReadAhead {
  #room = MAX_BYTES_AHEAD
  #current = new Map<ZipEntry, Buffer | undefined>()
  #coming: Batch | undefined

  /** Undefined where the entry has to be inflated by itself. */
  contentOf(archive: Archive, entry: ZipEntry): Buffer | undefined | Promise<Buffer | undefined> {
    if (this.#current.has(entry)) return this.#current.get(entry)
    return isSmall(entry) && this.#room > 0 ? this.#advance(archive, entry) : undefined
  }

  async #advance(archive: Archive, entry: ZipEntry): Promise<Buffer | undefined> {
    const batch = this.#coming?.entries.includes(entry)
      ? this.#coming
      : this.#start(archive, archive.entries.indexOf(entry))
    this.#coming = this.#start(archive, batch.end)
    const contents = await batch.contents
    this.#current = new Map(batch.entries.map((each, index) => [each, contents?.[index]]))
    return this.#current.get(entry)
  }

  #start(archive: Archive, index: number): Batch {
    const end = index + BATCH_ENTRIES
    const entries = archive.entries.slice(index, end).filter(isSmall)
    for (const { declaredSize, packedSize } of entries) this.#room -= declaredSize + packedSize
    return { entries, end, contents: inflateTogether(archive.source, entries) }
  }
}

/**
 * Undefined unless each entry is exactly what it declares. That holds if no member can start inside an entry, zlib
 * takes all the input, and the sizes add up: a member that ran into the next would leave the output short.
 */
export function inflateTogether(source: ByteSource, entries: readonly ZipEntry[]): Promise<Buffer[] | undefined> {
  const framing = MEMBER_HEADER.length + TRAILER_BYTES
  const stream = Buffer.allocUnsafe(entries.reduce((sum, { packedSize }) => sum + packedSize + framing, 0))
  let [at, size] = [0, 0]
  for (const entry of entries) {
    const data = locate(source, entry)
    if (!data) return Promise.resolve(undefined)
    stream.set(MEMBER_HEADER, at)
    stream.set(data.bytes.view(0, entry.packedSize), (at += MEMBER_HEADER.length))
    at = stream.writeUInt32LE(entry.declaredSize, stream.writeUInt32LE(entry.checksum, at + entry.packedSize))
    size += entry.declaredSize
  }
  if (size === 0 || countOf(MEMBER_MAGIC, stream) !== entries.length) return Promise.resolve(undefined)
  const options = { info: true, maxOutputLength: size, chunkSize: size + constants.Z_MIN_CHUNK }
  return new Promise((resolve) =>
    gunzip(stream, options, (error, result) => {
      if (error) return resolve(undefined)
      const { buffer, engine } = result as unknown as { buffer: Buffer; engine: Gunzip }
      if (buffer.length !== size || engine.bytesWritten !== stream.length) return resolve(undefined)
      let end = 0
      resolve(entries.map(({ declaredSize }) => buffer.subarray(end, (end += declaredSize))))
    }),
  )
}

function countOf(mark: Buffer, bytes: Buffer): number {
  let count = 0
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) count++
  return count
}
