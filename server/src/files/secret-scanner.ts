import { MAX_SECRET_BYTES, findSecrets } from '../core/secrets'
import { mayHoldSecret } from './may-hold-secret'

export interface SecretInFile {
  kind: string
  byteOffset: number
}

/** More than a rule may report, so that a file with still more is never taken to be fully listed. */
const MAX_SECRETS = 1000

/** A secret shows within this many bytes of its start, even a key with headers at four bytes to a character. */
const TELLING_BYTES = 4096

const NO_BYTES: Buffer = Buffer.alloc(0)

/** Finds secrets in a stream of bytes, whether they are text in some encoding or not text at all. */
export class SecretScanner {
  readonly secrets: SecretInFile[] = []
  #tail = NO_BYTES
  #offset = 0
  /** Where the last secret ends. The overlap between two chunks finds some secrets twice. */
  #foundUpTo = 0

  /** `size` is that of all the chunks together. */
  constructor(private readonly size: number) {}

  static scan(chunks: Iterable<Buffer>, size: number): SecretInFile[] {
    const scanner = new SecretScanner(size)
    for (const chunk of chunks) scanner.push(chunk)
    return scanner.secrets
  }

  push(chunk: Buffer): void {
    const seam = this.#offset > 0 ? Buffer.concat([this.#tail, chunk.subarray(0, TELLING_BYTES)]) : undefined
    const isSuspect = mayHoldSecret(chunk) || (seam !== undefined && mayHoldSecret(seam))
    const bytes = seam && (isSuspect || chunk.length < TELLING_BYTES) ? Buffer.concat([this.#tail, chunk]) : chunk
    this.#offset += chunk.length
    const base = this.#offset - bytes.length
    // Secrets are ASCII, so one byte a character is exact and much faster than UTF-8.
    for (const { kind, start, end } of isSuspect ? findSecrets(bytes.toString('latin1')) : []) {
      if (base + start < this.#foundUpTo || this.secrets.length === MAX_SECRETS) continue
      this.secrets.push({ kind, byteOffset: base + start })
      this.#foundUpTo = base + end
    }
    if (this.#offset < this.size)
      this.#tail = Buffer.from(bytes.subarray(isSuspect ? -MAX_SECRET_BYTES : -TELLING_BYTES))
  }
}
