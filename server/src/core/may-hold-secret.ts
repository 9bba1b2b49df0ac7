// A quick test on bytes, which spares nearly every file the full search for secrets.
import { ANY_PREFIX } from './token-shapes'

/** Every token starts with at least this many letters, digits, hyphens and underscores in a row. */
const SHORTEST_TOKEN = 20
const IS_TOKEN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w-]/.test(String.fromCharCode(byte))))
const KEY_MARK = Buffer.from('PRIVATE KEY')

/** False only where `findSecrets` would find nothing. It steps over ordinary words, and so reads few of the bytes. */
export const mayHoldSecret = (bytes: Buffer): boolean =>
  hasPrefix(bytes) || (bytes.includes(0) && hasWideText(bytes) && hasPrefix(withoutZeros(bytes)))

const hasPrefix = (bytes: Buffer): boolean => hasPrefixedWord(bytes) || bytes.includes(KEY_MARK)

function withoutZeros(bytes: Buffer): Buffer {
  const rest = Buffer.allocUnsafe(bytes.length)
  let length = 0
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== 0) rest[length++] = bytes[at] ?? 0
  return rest.subarray(0, length)
}

function hasPrefixedWord(bytes: Buffer): boolean {
  const tokenBit = (at: number): number => IS_TOKEN_BYTE[bytes[at] ?? 0] ?? 0
  for (let end = SHORTEST_TOKEN; end <= bytes.length;) {
    // Four bytes are asked about at once, since in compressed data the answer for one is unpredictable, and so slow.
    if ((tokenBit(end - 1) & tokenBit(end - 2) & tokenBit(end - 3) & tokenBit(end - 4)) === 0) {
      end += SHORTEST_TOKEN - 3
      continue
    }
    let start = end - 4
    while (end - start < SHORTEST_TOKEN && tokenBit(start - 1)) start--
    if (end - start === SHORTEST_TOKEN) {
      while (end < bytes.length && tokenBit(end)) end++
      if (bytes.toString('latin1', start, end).search(ANY_PREFIX) >= 0) return true
      start = end
    }
    end = start + SHORTEST_TOKEN
  }
  return false
}

/** The shortest token takes 40 bytes in UTF-16, so one of these steps lands in it with nine bytes to spare. */
const WIDE_STEP = 28

/** Whether some stretch has letters with zeros after them, four bytes apart, as UTF-16 and UTF-32 both have. */
function hasWideText(bytes: Buffer): boolean {
  const isLetter = (at: number): boolean => bytes[at + 1] === 0 && (bytes[at] ?? 0) >= 0x20 && (bytes[at] ?? 0) < 0x7f
  for (let step = 0; step + 9 < bytes.length; step += WIDE_STEP) {
    if (bytes[step] !== 0 && bytes[step + 1] !== 0) continue
    for (let at = step; at < step + 4; at++) if (isLetter(at) && isLetter(at + 4)) return true
  }
  return false
}
