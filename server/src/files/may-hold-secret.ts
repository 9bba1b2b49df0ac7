// A quick test on bytes, which spares nearly every file the full search for secrets.
import { ANY_PREFIX } from '../core/token-shapes'

/** Every token starts with at least this many letters, digits and joiners in a row, and so does a private key's body. */
const SHORTEST_TOKEN = 20
const IS_TOKEN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w+/-]/.test(String.fromCharCode(byte))))
const KEY_MARK = Buffer.from('PRIVATE KEY')

/** False only where `findSecrets` would find nothing. It steps over ordinary words, and so reads few of the bytes. */
export const mayHoldSecret = (bytes: Buffer): boolean =>
  hasSuspectWord(bytes) || (bytes.includes(0) && hasWideText(bytes) && hasSuspectWord(withoutZeros(bytes)))

function withoutZeros(bytes: Buffer): Buffer {
  const rest = Buffer.allocUnsafe(bytes.length)
  let length = 0
  for (let at = 0; at < bytes.length; at++) if (bytes[at] !== 0) rest[length++] = bytes[at] ?? 0
  return rest.subarray(0, length)
}

/** Eight bytes are looked at in each step, so one step lies wholly inside the shortest token. */
const STEP = SHORTEST_TOKEN - 7
/** Each byte of `four` from "+" to 127 has its top bit clear in the result. No other byte can be in a token. */
const outsideTokens = (four: number): number => (four - 0x2b2b2b2b) | four

/** Whether a long word has a token's prefix, or may be the body of a private key. */
function hasSuspectWord(bytes: Buffer): boolean {
  const { buffer, byteOffset, length } = bytes
  const view = new DataView(buffer, byteOffset, length)
  let hasLongWord = false
  for (let at = 0; at + 8 <= length; at += STEP) {
    if ((outsideTokens(view.getInt32(at)) | outsideTokens(view.getInt32(at + 4))) & 0x80808080) continue
    let start = at
    let end = at
    while (end < length && IS_TOKEN_BYTE[view.getUint8(end)]) end++
    while (start > 0 && IS_TOKEN_BYTE[view.getUint8(start - 1)]) start--
    if (end - start < SHORTEST_TOKEN) continue
    if (bytes.toString('latin1', start, end).search(ANY_PREFIX) >= 0) return true
    hasLongWord = true
    at = Math.max(at, end - STEP)
  }
  return hasLongWord && bytes.includes(KEY_MARK)
}

/** The shortest token takes 40 bytes in UTF-16, so one of these steps lands in it with thirteen bytes to spare. */
const WIDE_STEP = 24

/** Whether some stretch has letters with zeros after them, four bytes apart, as UTF-16 and UTF-32 both have. */
function hasWideText(bytes: Buffer): boolean {
  const isLetter = (at: number): boolean => bytes[at + 1] === 0 && (bytes[at] ?? 0) >= 0x20 && (bytes[at] ?? 0) < 0x7f
  for (let step = 0; step + 13 < bytes.length; step += WIDE_STEP) {
    if (bytes[step] !== 0 && bytes[step + 1] !== 0) continue
    for (let at = step; at < step + 4; at++) if (isLetter(at) && isLetter(at + 4) && isLetter(at + 8)) return true
  }
  return false
}
