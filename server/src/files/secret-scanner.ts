import { MAX_SECRET_LENGTH, findSecrets } from '../core/secrets'

export interface SecretInFile {
  kind: string
  byteOffset: number
}

const MAX_SECRETS = 50
const BINARY_PROBE = 8000

/** Finds secrets in a stream of bytes. Like Git, it takes a zero byte near the start to mean a binary file. */
export class SecretScanner {
  readonly #found = new Map<number, SecretInFile>()
  #tail = ''
  #offset = 0
  #done = false

  static scan(chunks: Iterable<Buffer>): SecretInFile[] {
    const scanner = new SecretScanner()
    for (const chunk of chunks) {
      scanner.push(chunk)
      if (scanner.#done) break
    }
    return scanner.secrets
  }

  get secrets(): SecretInFile[] {
    return [...this.#found.values()]
  }

  push(chunk: Buffer): void {
    if (this.#offset === 0 && chunk.subarray(0, BINARY_PROBE).includes(0)) this.#done = true
    if (this.#done) return
    // Secrets are ASCII, so one byte a character is exact and much faster than UTF-8.
    const text = this.#tail + chunk.toString('latin1')
    const base = this.#offset - this.#tail.length
    for (const { kind, start } of findSecrets(text)) {
      if (this.#found.size < MAX_SECRETS) this.#found.set(base + start, { kind, byteOffset: base + start })
    }
    this.#offset += chunk.length
    this.#tail = text.slice(-MAX_SECRET_LENGTH)
  }
}
