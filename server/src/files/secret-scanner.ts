import { MAX_SECRET_LENGTH, findSecrets, mayHoldSecret } from '../core/secrets'

export interface SecretInFile {
  kind: string
  byteOffset: number
}

const MAX_SECRETS = 50
const BINARY_PROBE = 8000

/** Finds secrets in a stream of bytes. Like Git, it takes a zero byte near the start to mean a binary file. */
export class SecretScanner {
  readonly secrets: SecretInFile[] = []
  #tail: Buffer | undefined
  #offset = 0
  #isBinary = false

  /** `size` is that of all the chunks together. */
  constructor(private readonly size: number) {}

  static scan(chunks: Iterable<Buffer>, size: number): SecretInFile[] {
    const scanner = new SecretScanner(size)
    for (const chunk of chunks) {
      scanner.push(chunk)
      if (scanner.#isBinary) break
    }
    return scanner.secrets
  }

  push(chunk: Buffer): void {
    if (this.#offset === 0) {
      const zeroAt = chunk.indexOf(0)
      this.#isBinary = zeroAt >= 0 && zeroAt < BINARY_PROBE
    }
    if (this.#isBinary) return
    const bytes = this.#tail ? Buffer.concat([this.#tail, chunk]) : chunk
    this.#offset += chunk.length
    // Secrets are ASCII, so one byte a character is exact and much faster than UTF-8.
    for (const { kind, start } of mayHoldSecret(bytes) ? findSecrets(bytes.toString('latin1')) : []) {
      const byteOffset = this.#offset - bytes.length + start
      const isNew = byteOffset > (this.secrets.at(-1)?.byteOffset ?? -1)
      if (isNew && this.secrets.length < MAX_SECRETS) this.secrets.push({ kind, byteOffset })
    }
    if (this.#offset < this.size) this.#tail = Buffer.from(bytes.subarray(-MAX_SECRET_LENGTH))
  }
}
