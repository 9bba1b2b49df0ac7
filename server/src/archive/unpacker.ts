import { KiB, MiB, formatCount, formatSize } from '../core/phrases'
import type { DecodedText } from '../core/source-text'
import type { TaskControl } from '../core/task'
import { depthOf } from '../files/paths'
import { SecretScanner, type SecretInFile } from '../files/secret-scanner'
import { MAX_TEXT_BYTES, SIGNATURE_BYTES, TreeFile, decodeText } from '../files/tree-file'
import { LIMITS } from '../open-science/release'
import type { ByteSource } from './byte-source'
import { STORE, type ZipDirectory, type ZipEntry, readDirectory } from './directory'
import { MAX_DEFLATE_RATIO, type PackedData, locate, measure, unpack } from './entry-data'
import { Pacer } from './pacer'
import { ReadAhead } from './read-ahead'

export interface OpenZip extends ZipDirectory {
  /** Its engine path. */
  path: string
  source: ByteSource
}

/** An entry whose data has been read through once. */
export interface Unpacked {
  data: PackedData
  size: number
  checksum: number
  secrets?: SecretInFile[]
  signature: string
  /** Kept for a small text, which the rules will ask for. */
  bytes?: Buffer
}

/** `size` is the least that the entry holds, as far as is known. */
export interface NotUnpacked {
  fault: 'too-large' | 'damaged'
  size: number
}

/** The message follows "Skillwright stops reading an archive". */
export class PastLimit extends Error {}

/** Skillwright's own limits for one archive, with all that is nested in it. They bound the time that a bomb can take. */
const MAX_UNPACKED_BYTES = 512 * MiB
const MAX_ENTRIES = 100_000
const MAX_NAME = { length: 4096, folders: 128 } as const

/** After this much of oversized entries, the rest are not unpacked, and the sizes that they declare are trusted. */
const PATIENCE_BYTES = 64 * MiB
const MAX_KEPT_BYTES = 16 * MiB
const MAX_KEPT_FILE_BYTES = 256 * KiB

/** Reads one archive and those nested in it, within Skillwright's limits on time and memory. */
export class Unpacker {
  readonly pacer: Pacer
  readonly #ahead = new ReadAhead()
  #entries = 0
  #unpacked = 0
  #wasted = 0
  #kept = 0
  #nestedBuffer: Buffer | undefined
  #nested: { item: Unpacked; bytes: Buffer } | undefined

  constructor(control: TaskControl = {}) {
    this.pacer = new Pacer(control)
  }

  async open(path: string, source: ByteSource): Promise<OpenZip> {
    const directory = await readDirectory(source)
    this.#entries += directory.entries.length
    if (this.#entries > MAX_ENTRIES) throw new PastLimit(`that lists more than ${formatCount(MAX_ENTRIES)} entries`)
    if (directory.entries.some(({ name }) => name.length > MAX_NAME.length || depthOf(name) > MAX_NAME.folders)) {
      const limits = `${formatCount(MAX_NAME.length)} characters or ${MAX_NAME.folders} folders`
      throw new PastLimit(`with a name of more than ${limits}`)
    }
    return { path, source, ...directory }
  }

  /** A `container` may be opened next, and then what it holds is counted in its place. */
  async read(zip: OpenZip, entry: ZipEntry, limit: number, container = false): Promise<Unpacked | NotUnpacked> {
    if (this.pacer.isDue) await this.pacer.turn('Reading', entry.headerOffset, zip.source.size)
    const data = entry.needsZip64 ? undefined : locate(zip.source, entry)
    if (!data) return { fault: 'damaged', size: 0 }
    const claimed = entry.method === STORE ? entry.packedSize : entry.declaredSize
    const claimsTooMuch = claimed > limit && entry.packedSize * MAX_DEFLATE_RATIO > limit
    if (claimsTooMuch && this.#wasted >= PATIENCE_BYTES) return { fault: 'too-large', size: claimed }

    const keeps = claimed <= MAX_KEPT_FILE_BYTES && this.#kept < MAX_KEPT_BYTES && /\.(md|json)$/i.test(entry.name)
    const scanner = keeps || claimsTooMuch ? undefined : new SecretScanner(claimed)
    const pieces: Buffer[] = []
    let [seen, signature] = [0, '']
    function take(piece: Buffer): void {
      if (seen === 0) signature = piece.toString('latin1', 0, SIGNATURE_BYTES)
      // An entry that outgrows its declared size is most likely a bomb, so no time goes into scanning it now.
      if ((seen += piece.length) > claimed) return
      if (keeps) pieces.push(Buffer.from(piece))
      scanner?.push(piece)
    }
    const { outcome, size, checksum } = await measure(data, limit, take, await this.#ahead.contentOf(zip, entry))

    if (outcome !== 'read') this.#wasted += size
    if (outcome !== 'read' || !container) this.#unpacked += size
    if (this.#unpacked > MAX_UNPACKED_BYTES)
      throw new PastLimit(`once it has unpacked ${formatSize(MAX_UNPACKED_BYTES)}`)
    if (outcome !== 'read') return { fault: outcome, size: outcome === 'damaged' ? 0 : Math.max(size, claimed) }
    const isAsClaimed = size <= claimed
    if (keeps && isAsClaimed) this.#kept += size
    return {
      data,
      size,
      checksum,
      signature,
      secrets: isAsClaimed ? scanner?.secrets : undefined,
      bytes: keeps && isAsClaimed ? (pieces.length === 1 ? pieces[0] : Buffer.concat(pieces)) : undefined,
    }
  }

  /** Only the nested archive last used is in memory. An earlier one is unpacked again if its files are read. */
  async openNested(path: string, item: Unpacked): Promise<OpenZip> {
    if (item.data.entry.method === STORE) return this.open(path, item.data.bytes)
    await this.#load(item)
    const view = (position: number, count: number): Buffer => {
      if (this.#nested?.item !== item) this.#nested = { item, bytes: unpack(item.data, item.size) }
      return this.#nested.bytes.subarray(position, position + count)
    }
    return this.open(path, { size: item.size, view })
  }

  /** Brings a nested archive into memory, in the place of the last one. */
  async #load(item: Unpacked): Promise<void> {
    const buffer = (this.#nestedBuffer ??= Buffer.allocUnsafe(LIMITS.bundle.fileSize.limit))
    let length = 0
    await measure(item.data, item.size, (piece) => void (length += piece.copy(buffer, length)))
    this.#nested = { item, bytes: buffer.subarray(0, length) }
  }
}

export class ArchiveFile extends TreeFile {
  constructor(private readonly item: Unpacked) {
    super(item.size, item.data.entry.executable)
  }

  read(limit?: number): Buffer {
    return this.item.bytes?.subarray(0, limit) ?? unpack(this.item.data, this.size, limit)
  }

  override signature(): string {
    return this.item.signature
  }

  /** A large text is not kept, since a Skill may hold 128 MiB of them. */
  override decode(): DecodedText {
    return this.size <= MAX_KEPT_FILE_BYTES || this.size > MAX_TEXT_BYTES
      ? super.decode()
      : decodeText(this.read(MAX_TEXT_BYTES))
  }

  override secrets(): SecretInFile[] {
    return this.item.secrets ?? super.secrets()
  }
}
