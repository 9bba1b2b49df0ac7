import { constants, crc32, createInflateRaw, inflateRawSync } from 'node:zlib'
import { codeOf } from '../core/errors'
import { KiB, MiB } from '../core/phrases'
import { type ByteSource, Slice, WINDOW_BYTES, piecesOf } from './byte-source'
import { DEFLATE, STORE, type ZipEntry } from './directory'

const LOCAL_SIGNATURE = 0x04034b50
const LOCAL_HEADER_BYTES = 30

/** Up to here one call is several times faster than a stream, and its memory does not matter. */
const SMALL_BYTES = MiB

/** The highest compression ratio that deflate can reach. */
export const MAX_DEFLATE_RATIO = 1032

export const hasKnownMethod = ({ method }: ZipEntry): boolean => method === STORE || method === DEFLATE

/** An entry's bytes as they lie in the archive. */
export interface PackedData {
  entry: ZipEntry
  /** The name that stands beside the data. */
  localName: string
  bytes: ByteSource
}

/** Undefined where the directory points at no entry. */
export function locate(source: ByteSource, entry: ZipEntry): PackedData | undefined {
  const header = source.view(entry.headerOffset, LOCAL_HEADER_BYTES)
  if (header.length < LOCAL_HEADER_BYTES || header.readUInt32LE(0) !== LOCAL_SIGNATURE) return undefined
  const nameAt = entry.headerOffset + LOCAL_HEADER_BYTES
  const nameLength = header.readUInt16LE(26)
  const start = nameAt + nameLength + header.readUInt16LE(28)
  if (start + entry.packedSize > source.size) return undefined
  const localName = source.view(nameAt, nameLength).toString()
  return { entry, localName, bytes: new Slice(source, start, entry.packedSize) }
}

export interface Measurement {
  outcome: 'read' | 'too-large' | 'damaged'
  /** What was unpacked before it ended, for whichever reason. */
  size: number
  checksum: number
}

/**
 * Unpacks an entry without trusting its declared size, and stops once it exceeds `limit`. `take` must not keep a piece.
 * `inflated` is its content, where that is at hand already.
 */
export async function measure(
  data: PackedData,
  limit: number,
  take?: (piece: Buffer) => void,
  inflated?: Buffer,
): Promise<Measurement> {
  const { entry, bytes } = data
  const result: Measurement = { outcome: 'read', size: 0, checksum: 0 }
  function add(piece: Buffer): boolean {
    result.size += piece.length
    if (result.size > limit) result.outcome = 'too-large'
    else if (piece.length > 0) {
      result.checksum = crc32(piece, result.checksum)
      take?.(piece)
    }
    return result.outcome === 'read'
  }

  if (entry.method === STORE) {
    if (bytes.size > limit) result.outcome = 'too-large'
    else for (const piece of piecesOf(bytes)) add(piece)
    return result
  }
  try {
    const whole = inflated ?? inflateIfSmall(data)
    if (whole) add(whole)
    else await inflateInPieces(bytes, add)
  } catch (error) {
    if (!codeOf(error)?.startsWith('Z_')) throw error
    result.outcome = 'damaged'
    // A failed call does not say how much it unpacked, so assume the most that it could have.
    result.size ||= Math.min(bytes.size * MAX_DEFLATE_RATIO, SMALL_BYTES)
  }
  return result
}

function inflateIfSmall({ entry: { declaredSize }, bytes }: PackedData): Buffer | undefined {
  if (bytes.size > WINDOW_BYTES || declaredSize > SMALL_BYTES) return undefined
  // Try a buffer based on the declared size, then a large one, so that an understated entry is not read in tiny pieces.
  // V8 frees these buffers by their full size, so spare room in the larger ones keeps the memory in use lower.
  const first = declaredSize < 32 * KiB ? Math.max(declaredSize, KiB) : Math.min(4 * declaredSize, SMALL_BYTES)
  for (const room of first < SMALL_BYTES ? [first, SMALL_BYTES] : [first]) {
    try {
      return inflateRawSync(bytes.view(0, bytes.size), { chunkSize: room + 1, maxOutputLength: room })
    } catch (error) {
      if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error
    }
  }
  return undefined
}

/** Ends early when `add` returns false. */
function inflateInPieces(bytes: ByteSource, add: (piece: Buffer) => boolean): Promise<void> {
  const inflater = createInflateRaw({ chunkSize: WINDOW_BYTES })
  const pieces = piecesOf(bytes)
  function feed(): void {
    if (inflater.destroyed) return
    try {
      const piece = pieces.next()
      if (piece.done) inflater.end()
      else inflater.write(piece.value, feed)
    } catch (error) {
      inflater.destroy(error as Error)
    }
  }
  return new Promise((resolve, reject) => {
    const stop = (): void => resolve(void inflater.destroy())
    // Putting off `add` lets zlib start on the next piece in its own thread meanwhile.
    inflater.on('data', (piece: Buffer) => queueMicrotask(() => void (add(piece) || stop())))
    inflater.on('end', () => queueMicrotask(stop)).on('error', reject)
    feed()
  })
}

/** The first `limit` bytes of an entry that `measure` found to have `size`. */
export function unpack({ entry, bytes }: PackedData, size: number, limit = size): Buffer {
  const wanted = Math.min(limit, size)
  if (wanted === 0) return Buffer.alloc(0)
  if (entry.method === STORE) return Buffer.from(bytes.view(0, wanted))
  const options = { chunkSize: wanted + KiB, maxOutputLength: size, finishFlush: constants.Z_SYNC_FLUSH }
  for (let length = Math.ceil(bytes.size * (wanted / size)) + KiB; ; length *= 2) {
    const start = inflateRawSync(bytes.view(0, length), options)
    if (start.length >= wanted || length >= bytes.size) return start.subarray(0, wanted)
  }
}
