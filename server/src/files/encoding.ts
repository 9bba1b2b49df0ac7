import { isUtf8 } from 'node:buffer'
import type { DecodedText } from '../core/source-text'

export const BYTE_ORDER_MARK = '\uFEFF'

/** Reads as the importer does, and notes what the importer would stumble on. */
export function decodeText(bytes: Buffer): DecodedText {
  const text = bytes.toString('utf8')
  const wide = readWide(bytes)
  if (wide) return { text, byteOrderMark: false, encoding: 'utf-16', obstacle: wide.obstacle }
  const byteOrderMark = text.startsWith(BYTE_ORDER_MARK)
  return { text: byteOrderMark ? text.slice(1) : text, byteOrderMark, encoding: isUtf8(bytes) ? 'utf-8' : 'other' }
}

/** The same text as plain UTF-8: from sound UTF-16, or with its byte order mark dropped. Other bytes stay as they are. */
export function toPlainUtf8(bytes: Buffer): Buffer {
  const text = readWide(bytes)?.text
  if (text !== undefined) return Buffer.from(text)
  return bytes.toString('utf8', 0, 3) === BYTE_ORDER_MARK ? bytes.subarray(3) : bytes
}

/** For recognising a file, never for writing it: without marks and zero bytes, ASCII is the same in every encoding. */
export function asciiOf(bytes: Buffer): Buffer {
  const plain = toPlainUtf8(bytes)
  return plain.subarray(0, 8).includes(0)
    ? Buffer.from(plain.toString('latin1').replace(/[\0\xFE\xFF]/g, ''), 'latin1')
    : plain
}

/** Zero bytes mean that a file is not text, unless a byte order mark says that it is UTF-16. */
export const hasUtf16Mark = (bytes: Buffer): boolean => ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2))

const MIXED = 'starts as UTF-16, but a part of it is in another encoding or is cut short'

/** Only a byte order mark chooses a decoder, since a wrong guess destroys the text. */
function readWide(bytes: Buffer): { text?: string; obstacle?: string } | undefined {
  const start = bytes.toString('hex', 0, 4)
  if (start === 'fffe0000' || start === '0000feff') return { obstacle: 'is saved as UTF-32' }
  const label = start.startsWith('fffe') ? 'utf-16le' : start.startsWith('feff') ? 'utf-16be' : undefined
  if (!label) {
    const obstacle = 'starts with zero bytes, as UTF-16 without a byte order mark does'
    return bytes.subarray(0, 4).includes(0) ? { obstacle } : undefined
  }
  try {
    const text = new TextDecoder(label, { fatal: true }).decode(bytes)
    return text.includes('\0') || hasPlainLine(bytes, text) ? { obstacle: MIXED } : { text }
  } catch {
    return { obstacle: MIXED }
  }
}

/**
 * Whether UTF-8 was appended, as `>>` does in another shell. An even number of such bytes passes for UTF-16, and
 * would turn into Chinese letters. So nothing is converted whose last line can be read both ways.
 */
function hasPlainLine(bytes: Buffer, text: string): boolean {
  if (bytes.at(-1) === 0x0a && !text.endsWith('\n')) return true
  const lastLine = bytes.subarray(2 * (text.lastIndexOf('\n') + 2))
  return lastLine.length > 0 && isUtf8(lastLine) && lastLine.every((byte) => byte >= 0x20 || byte === 0x09)
}
