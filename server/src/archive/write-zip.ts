import { Readable } from 'node:stream'
import JSZip from 'jszip'
import { Refusal, causeOf } from '../core/errors'
import { KiB, MiB } from '../core/phrases'
import type { TaskControl } from '../core/task'
import type { TreeFile } from '../files/tree-file'
import { levelsFor } from './compression'
import { Pacer } from './pacer'

/** Entry names and their files, in the order of the archive. */
export type ZipContent = readonly (readonly [name: string, file: TreeFile])[]

/** The earliest date that ZIP can hold, so that the same files always give the same bytes. */
const DATE = new Date(Date.UTC(1980, 0, 1))

/** Small files are read at once, up to a total, since a stream for each costs more than the file. */
const SMALL_FILE_BYTES = 64 * KiB
const MAX_HELD_BYTES = 32 * MiB
const OUTPUT_BYTES = 512 * KiB

/** No archive of these files is larger. */
export function sizeBound(content: ZipContent): number {
  let size = 22
  for (const [name, file] of content) size += 112 + 4 * Buffer.byteLength(name) + Math.ceil(file.size * 1.001)
  return size
}

/** Gives the archive to `write` in pieces, which it must not keep. Resolves to the archive's size. */
export async function writeZip(
  content: ZipContent,
  write: (piece: Buffer) => void,
  control: TaskControl = {},
): Promise<number> {
  if (content.length >= 0xffff || sizeBound(content) >= 0xffff_ffff)
    throw new Refusal('A ZIP archive holds fewer than 65,535 files and less than 4 GiB. Nothing was written.')
  const zip = new JSZip()
  const pacer = new Pacer(control)
  const total = content.reduce((sum, [, file]) => sum + file.size, 0)
  let [held, streamed] = [0, 0]
  let fail: (error: unknown) => void = () => undefined
  const levelOf = levelsFor(content.map(([, file]) => file))
  const readers: Generator<Uint8Array>[] = []

  // The file is opened only when its turn comes, so one descriptor serves any number of them.
  function streamOf(name: string, file: TreeFile): Readable {
    const pieces = copiesOf(name, file)
    readers.push(pieces)
    return new Readable({
      objectMode: true,
      highWaterMark: 1,
      read() {
        // Each piece waits for the event loop, which is where a cancellation arrives.
        setImmediate(() => {
          try {
            control.signal?.throwIfAborted()
            const piece = pieces.next()
            if (!piece.done) streamed += piece.value.length
            control.onProgress?.({ label: 'Packing', done: streamed, total: total - held })
            this.push(piece.done ? null : piece.value)
          } catch (error) {
            fail(error)
          }
        })
      },
    })
  }

  for (const [index, [name, file]] of content.entries()) {
    if (pacer.isDue) await pacer.turn('Reading', index, content.length)
    const isHeld = file.size <= SMALL_FILE_BYTES && held + file.size <= MAX_HELD_BYTES
    if (isHeld) held += file.size
    const level = reading(name, () => levelOf(file))
    zip.file(name, isHeld ? wholeOf(name, file) : streamOf(name, file), {
      date: DATE,
      createFolders: false,
      unixPermissions: file.executable ? 0o100755 : 0o100644,
      compression: level === 0 ? 'STORE' : 'DEFLATE',
      compressionOptions: { level },
    })
  }

  const output = new Batcher(write)
  const stream = zip.generateInternalStream({ type: 'uint8array', platform: 'UNIX' })
  try {
    await new Promise<void>((resolve, reject) => {
      fail = reject
      stream.on('data', (piece, { percent }) => {
        try {
          control.signal?.throwIfAborted()
          output.add(piece)
          if (held === total) control.onProgress?.({ label: 'Packing', done: percent, total: 100 })
        } catch (error) {
          fail(error)
        }
      })
      stream.on('error', reject).on('end', resolve).resume()
    })
  } finally {
    stream.pause()
    for (const reader of readers) reader.return(undefined)
  }
  output.flush()
  return output.size
}

function reading<T>(name: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw new Refusal(`${name} cannot be read: ${causeOf(error)}. Nothing was written.`)
  }
}

const changed = (name: string): Refusal =>
  new Refusal(`${name} changed while it was being packed. Nothing was written.`)

// jszip copies a Buffer byte by byte at each step, and a plain array not at all, so these two give plain arrays.
function wholeOf(name: string, file: TreeFile): Uint8Array {
  const bytes = reading(name, () => file.read())
  if (bytes.length !== file.size) throw changed(name)
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
}

function* copiesOf(name: string, file: TreeFile): Generator<Uint8Array> {
  const chunks = reading(name, () => file.chunks()[Symbol.iterator]())
  let size = 0
  try {
    for (;;) {
      const chunk = reading(name, () => chunks.next())
      if (chunk.done) break
      size += chunk.value.length
      if (chunk.value.length > 0) yield new Uint8Array(chunk.value)
    }
  } finally {
    chunks.return?.()
  }
  if (size !== file.size) throw changed(name)
}

/** Joins the many small pieces of an archive into few writes. */
class Batcher {
  size = 0
  readonly #buffer = Buffer.allocUnsafe(OUTPUT_BYTES)
  #length = 0

  constructor(private readonly write: (piece: Buffer) => void) {}

  add(piece: Uint8Array): void {
    this.size += piece.length
    if (this.#length + piece.length > OUTPUT_BYTES) this.flush()
    if (piece.length >= OUTPUT_BYTES) return this.write(Buffer.from(piece.buffer, piece.byteOffset, piece.length))
    this.#buffer.set(piece, this.#length)
    this.#length += piece.length
  }

  flush(): void {
    if (this.#length > 0) this.write(this.#buffer.subarray(0, this.#length))
    this.#length = 0
  }
}
