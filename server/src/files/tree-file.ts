import { MiB } from '../core/phrases'
import type { DecodedText } from '../core/source-text'
import { sha256 } from './digest'
import { decodeText } from './encoding'
import { SecretScanner, type SecretInFile } from './secret-scanner'

/** Skillwright reads this much of a file as text. */
export const MAX_TEXT_BYTES = 4 * MiB

/** A check does not search a larger file for secrets. Open-Science would not take it. */
export const MAX_CHECKED_BYTES = 64 * MiB

export const SIGNATURE_BYTES = 4

export { BYTE_ORDER_MARK, decodeText, toPlainUtf8 } from './encoding'

/** One file as it was when listed, wherever it lies. What is learnt from its content is kept. */
export abstract class TreeFile {
  #decoded: DecodedText | undefined
  #unscanned: Buffer | undefined
  #digest: string | undefined
  #secrets: SecretInFile[] | undefined

  constructor(
    readonly size: number,
    readonly executable = false,
  ) {}

  /** The content, or at most its first `limit` bytes. */
  abstract read(limit?: number): Buffer

  /** Its first bytes, in Latin-1. They tell a program from data. */
  signature(): string {
    return this.read(SIGNATURE_BYTES).toString('latin1')
  }

  /** The content in pieces. A piece may be overwritten once the next is asked for. */
  chunks(): Iterable<Buffer> {
    return [this.read()]
  }

  /** Whether the content may differ by now from what was listed, and so from what was checked. */
  hasChanged(): boolean {
    return false
  }

  decode(): DecodedText {
    if (this.#decoded) return this.#decoded
    const bytes = this.read(MAX_TEXT_BYTES)
    const isWhole = this.size <= MAX_TEXT_BYTES
    // Nearly every text is searched for secrets later, and this saves reading the file again.
    if (isWhole && !this.#secrets) this.#unscanned = bytes
    return (this.#decoded = decodeText(isWhole ? bytes : bytes.subarray(0, bytes.lastIndexOf('\n') + 1 || undefined)))
  }

  digest(): string {
    return (this.#digest ??= sha256(this.chunks()))
  }

  secrets(): SecretInFile[] {
    this.#secrets ??= SecretScanner.scan(this.#unscanned ? [this.#unscanned] : this.chunks(), this.size)
    this.#unscanned = undefined
    return this.#secrets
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
