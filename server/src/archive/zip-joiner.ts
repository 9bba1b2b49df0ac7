import { KiB } from '../core/phrases'
import { END_RECORD, ENTRY_RECORD, entryRecordLength } from './records'

const OUTPUT_BYTES = 512 * KiB

/** Makes one archive of several: their entries in turn, then their directories as one. It writes in few, large pieces. */
export class ZipJoiner {
  readonly #buffer = Buffer.allocUnsafe(OUTPUT_BYTES)
  readonly #directories: Buffer[] = []
  #pending: Uint8Array[] = []
  #buffered = 0
  #size = 0
  #partStart = 0
  #count = 0

  constructor(private readonly write: (piece: Uint8Array) => void) {}

  addEntries(piece: Uint8Array): void {
    this.#size += piece.length
    if (this.#buffered + piece.length > OUTPUT_BYTES) this.#flush()
    if (piece.length >= OUTPUT_BYTES) return this.write(piece)
    this.#buffer.set(piece, this.#buffered)
    this.#buffered += piece.length
  }

  /** A piece of the present part's directory, or of its end record. */
  addDirectory(piece: Uint8Array): void {
    this.#pending.push(piece)
  }

  endPart(): void {
    const directory = Buffer.concat(this.#pending).subarray(0, -END_RECORD.bytes)
    for (let at = 0; at < directory.length; at += entryRecordLength(directory, at), this.#count++) {
      const field = at + ENTRY_RECORD.headerOffset
      directory.writeUInt32LE(directory.readUInt32LE(field) + this.#partStart, field)
    }
    this.#directories.push(directory)
    this.#pending = []
    this.#partStart = this.#size
  }

  /** Gives the archive's size. */
  end(): number {
    for (const directory of this.#directories) this.addEntries(directory)
    const end = Buffer.alloc(END_RECORD.bytes)
    END_RECORD.signature.copy(end)
    end.writeUInt16LE(this.#count, END_RECORD.entriesOnDisk)
    end.writeUInt16LE(this.#count, END_RECORD.entries)
    end.writeUInt32LE(this.#size - this.#partStart, END_RECORD.directorySize)
    end.writeUInt32LE(this.#partStart, END_RECORD.directoryStart)
    this.addEntries(end)
    this.#flush()
    return this.#size
  }

  #flush(): void {
    if (this.#buffered > 0) this.write(this.#buffer.subarray(0, this.#buffered))
    this.#buffered = 0
  }
}
