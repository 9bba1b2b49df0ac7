import { constants, crc32, deflateRawSync } from 'node:zlib'
import { Refusal } from '../core/errors'
import { KiB } from '../core/phrases'
import type { TreeFile } from '../files/tree-file'

/** A file as it will lie in an archive. */
export interface PackedFile {
  name: string
  bytes: Buffer
  size: number
  checksum: number
  isDeflated: boolean
  executable: boolean
}

/** A deflate level, or 0 to store. */
type Level = 0 | 1 | 4

const SAMPLE_BYTES = 16 * KiB
const PIECE_BYTES = 512 * KiB
/** How far back deflate can refer. */
const HISTORY_BYTES = 32 * KiB
/** Below this, deflating saves next to nothing. */
const TINY_BYTES = 128

/** Yields the size of each piece that it has read. */
export function* packing(name: string, file: TreeFile): Generator<number, PackedFile> {
  const level = levelFor(file)
  const packed: Buffer[] = []
  const stored = Buffer.allocUnsafe(level === 0 ? file.size : 0)
  let [size, checksum] = [0, 0]
  let dictionary: Buffer | undefined
  for (const piece of piecesOf(file)) {
    const isLast = size + piece.length >= file.size
    if (level === 0) piece.copy(stored, size)
    else {
      const finishFlush = isLast ? constants.Z_FINISH : constants.Z_SYNC_FLUSH
      const chunkSize = Math.min(piece.length + constants.Z_MIN_CHUNK, SAMPLE_BYTES)
      packed.push(deflateRawSync(piece, { level, dictionary, finishFlush, chunkSize }))
      if (!isLast) dictionary = Buffer.from(piece.subarray(-HISTORY_BYTES))
    }
    checksum = crc32(piece, checksum)
    size += piece.length
    yield piece.length
  }
  if (size !== file.size) throw new Refusal(`${name} changed while it was being packed. Nothing was written.`)
  const bytes = level === 0 ? stored : Buffer.concat(packed)
  return { name, bytes, size, checksum, isDeflated: level > 0, executable: file.executable }
}

/** Of one size wherever the file lies, so that the same content deflates to the same bytes. */
function* piecesOf(file: TreeFile): Generator<Buffer> {
  for (const chunk of file.chunks()) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES)
  }
}

/**
 * Level 4 takes about half the time of the usual 6, for about 3% more bytes of text. What is compressed already is stored.
 * What is nearly all one byte gets level 1, which stays under 250 to 1, since importers take 1,000 to 1 for a bomb.
 */
function levelFor(file: TreeFile): Level {
  if (file.size <= SAMPLE_BYTES) return file.size < TINY_BYTES ? 0 : 4
  let [sampled, deflated] = [0, 0]
  for (const piece of piecesOf(file)) {
    const sample = piece.subarray(0, SAMPLE_BYTES)
    sampled += sample.length
    deflated += deflateRawSync(sample, { level: 1 }).length
  }
  if (deflated > sampled * 0.99) return 0
  return sampled > deflated * 50 ? 1 : 4
}
