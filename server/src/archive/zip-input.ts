import { Readable } from 'node:stream'
import { Refusal, causeOf } from '../core/errors'
import { KiB } from '../core/phrases'
import type { TreeFile } from '../files/tree-file'

/** Up to here a stream costs more than the file. */
const SMALL_FILE_BYTES = 64 * KiB

export function reading<T>(name: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw new Refusal(`${name} cannot be read: ${causeOf(error)}. Nothing was written.`)
  }
}

const changed = (name: string): Refusal =>
  new Refusal(`${name} changed while it was being packed. Nothing was written.`)

/**
 * A file's content for jszip, as plain arrays: it would copy a `Buffer` byte by byte at each step.
 * `onRead` may throw to stop. Errors go to `fail`, since jszip loses those of a paused stream.
 */
export function zipInput(
  name: string,
  file: TreeFile,
  onRead: (count: number) => void,
  fail: (error: unknown) => void,
): Uint8Array | Readable {
  if (file.size <= SMALL_FILE_BYTES) {
    const bytes = reading(name, () => file.read())
    if (bytes.length !== file.size) throw changed(name)
    onRead(bytes.length)
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  // The file is opened only when its turn comes, so one descriptor serves any number of them.
  let chunks: Iterator<Buffer> | undefined
  let size = 0
  function next(): Uint8Array | null {
    const chunk = reading(name, () => (chunks ??= file.chunks()[Symbol.iterator]()).next())
    if (chunk.done) {
      if (size !== file.size) throw changed(name)
      return null
    }
    size += chunk.value.length
    onRead(chunk.value.length)
    return new Uint8Array(chunk.value)
  }
  return new Readable({
    objectMode: true,
    highWaterMark: 1,
    read() {
      // Each piece waits for the event loop, which is where a cancellation arrives.
      setImmediate(() => {
        try {
          this.push(next())
        } catch (error) {
          chunks?.return?.()
          fail(error)
        }
      })
    },
  })
}
