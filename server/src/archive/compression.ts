import { deflateRawSync } from 'node:zlib'
import { KiB } from '../core/phrases'
import type { TreeFile } from '../files/tree-file'

/** A deflate level, or 0 to store. */
export type Level = 0 | 1 | 4

const SAMPLE_BYTES = 16 * KiB
const SAMPLE_STRIDE = 512 * KiB

/** Below this, deflating saves next to nothing. */
const TINY_BYTES = 128

/** Starting jszip's deflater takes longer than packing a small file, so only the largest of those get one. */
const SMALL_BYTES = 4 * KiB
const MAX_SMALL_DEFLATED = 2000

/** Chooses how hard to compress each of an archive's files. */
export function levelsFor(files: readonly TreeFile[]): (file: TreeFile) => Level {
  const small = files.filter(({ size }) => size >= TINY_BYTES && size < SMALL_BYTES).sort((a, b) => b.size - a.size)
  const stored = new Set(small.slice(MAX_SMALL_DEFLATED))
  return (file) => (file.size < TINY_BYTES || stored.has(file) ? 0 : levelFor(file))
}

/**
 * Level 4 takes about half the time of the usual 6, for under 2% more bytes. What is compressed already is stored.
 * What is nearly all one byte gets level 1, which stays under 250 to 1, since importers take 1,000 to 1 for a bomb.
 */
function levelFor(file: TreeFile): Level {
  if (file.size <= SAMPLE_BYTES) return 4
  let [sampled, deflated] = [0, 0]
  for (const chunk of file.chunks()) {
    for (let at = 0; at < chunk.length; at += SAMPLE_STRIDE) {
      const sample = chunk.subarray(at, at + SAMPLE_BYTES)
      sampled += sample.length
      deflated += deflateRawSync(sample, { level: 1 }).length
    }
  }
  if (deflated > sampled * 0.99) return 0
  return sampled > deflated * 50 ? 1 : 4
}
