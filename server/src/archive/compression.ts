import { deflateRawSync } from 'node:zlib'
import { KiB } from '../core/phrases'
import type { TreeFile } from '../files/tree-file'

/** A deflate level, or 0 to store. */
export type Level = 0 | 1 | 4

const SAMPLE_BYTES = 16 * KiB
const SAMPLE_STRIDE = 512 * KiB

/** Below this, deflating saves next to nothing. */
const TINY_BYTES = 128

/**
 * Level 4 takes about half the time of the usual 6, for under 2% more bytes. What is compressed already is stored.
 * What is nearly all one byte gets level 1, which stays under 250 to 1, since importers take 1,000 to 1 for a bomb.
 */
export function levelFor(file: TreeFile): Level {
  if (file.size < TINY_BYTES) return 0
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
