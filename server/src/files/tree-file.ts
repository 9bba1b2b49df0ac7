import { isUtf8 } from 'node:buffer'
import { MiB } from '../core/phrases'
import type { DecodedText } from '../core/source-text'
import { sha256 } from './digest'
import { SecretScanner, type SecretInFile } from './secret-scanner'

/** Skillwright reads this much of a file as text. */
export const MAX_TEXT_BYTES = 4 * MiB

export const BYTE_ORDER_MARK = '\uFEFF'

/** One file as it was when listed, wherever it lies. What is learnt from its content is kept. */
export abstract class TreeFile {
  #decoded: DecodedText | undefined
  #digest: string | undefined
  #secrets: SecretInFile[] | undefined

  constructor(
    readonly size: number,
    readonly executable = false,
  ) {}

  /** The content, or at most its first `limit` bytes. */
  abstract read(limit?: number): Buffer

  /** The content in pieces. A piece may be overwritten once the next is asked for. */
  chunks(): Iterable<Buffer> {
    return [this.read()]
  }

  decode(): DecodedText {
    if (this.#decoded) return this.#decoded
    const bytes = this.read(MAX_TEXT_BYTES)
    const isWhole = this.size <= MAX_TEXT_BYTES
    // The bytes are at hand, and nearly every text is scanned: this saves reading the file again.
    if (isWhole) this.#secrets ??= SecretScanner.scan([bytes], bytes.length)
    return (this.#decoded = decodeText(isWhole ? bytes : bytes.subarray(0, bytes.lastIndexOf('\n') + 1 || undefined)))
  }

  digest(): string {
    return (this.#digest ??= sha256(this.chunks()))
  }

  secrets(): SecretInFile[] {
    return (this.#secrets ??= this.size === 0 ? [] : SecretScanner.scan(this.chunks(), this.size))
  }
}

export class MemoryFile extends TreeFile {
  readonly #bytes: Buffer

  constructor(content: Buffer | string, executable = false) {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content
    super(bytes.length, executable)
    this.#bytes = bytes
  }

  read(limit?: number): Buffer {
    return this.#bytes.subarray(0, limit)
  }
}

/** Reads as the importer does, and notes what the importer would stumble on. */
export function decodeText(bytes: Buffer): DecodedText {
  const text = bytes.toString('utf8')
  const byteOrderMark = text.startsWith(BYTE_ORDER_MARK)
  const encoding = utf16Flavour(bytes) ? 'utf-16' : isUtf8(bytes) ? 'utf-8' : 'other'
  return { text: byteOrderMark ? text.slice(1) : text, byteOrderMark, encoding }
}

/** By its mark, or by the zero bytes around the ASCII characters that every one of our formats starts with. */
function utf16Flavour([a, b, c, d]: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le'
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be'
  return undefined
}

/** The same text as plain UTF-8: from UTF-16, or with its byte order mark dropped. */
export function toPlainUtf8(bytes: Buffer): Buffer {
  const flavour = utf16Flavour(bytes)
  if (flavour) return Buffer.from(new TextDecoder(flavour).decode(bytes))
  return bytes.toString('utf8', 0, 3) === BYTE_ORDER_MARK ? bytes.subarray(3) : bytes
}
