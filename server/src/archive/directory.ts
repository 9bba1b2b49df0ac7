import { isUtf8 } from 'node:buffer'
import { type Entry, RandomAccessReader, fromRandomAccessReaderPromise } from 'yauzl'
import { messageOf } from '../core/errors'
import { MiB, formatSize } from '../core/phrases'
import { type ByteSource, WINDOW_BYTES } from './byte-source'
import { END_RECORD, ENTRY_RECORD, entryRecordLength } from './records'

export const STORE = 0
export const DEFLATE = 8

/** What the archive's directory says of one entry. None of it has been checked. */
export interface ZipEntry {
  /** Read as UTF-8, and otherwise just as it is written. */
  name: string
  hasUtf8Name: boolean
  isFolder: boolean
  isLink: boolean
  isEncrypted: boolean
  executable: boolean
  method: number
  checksum: number
  packedSize: number
  declaredSize: number
  headerOffset: number
  /** Only a ZIP64 field tells where its data is. */
  needsZip64: boolean
}

export interface ZipDirectory {
  entries: ZipEntry[]
  /** It has ZIP64 records, though the plain ones were enough to list it. */
  hasZip64: boolean
}

/** The archive cannot be listed. The message follows its name: "is cut short". */
export class UnreadableArchive extends Error {}

const MAX_DIRECTORY_BYTES = 16 * MiB
const ZIP64_LOCATOR = 'PK\x06\x07'
const ZIP64_LOCATOR_BYTES = 20
const SEE_ZIP64 = 0xffff_ffff
const FILE_TYPE = 0o170000
const LINK_TYPE = 0o120000

const OTHER_FORMATS: [start: RegExp, what: string][] = [
  [/^7z\xBC\xAF/, 'a 7z archive'],
  [/^Rar!/, 'a RAR archive'],
  [/^.\x8B|^[^]{257}ustar/, 'a tar or gzip file'],
  [/^\s*<(!doctype html|html)/i, 'a web page, perhaps from a failed download'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer'],
  [/^\s*\{/, 'a JSON file'],
  [/^---\r?\n/, 'a text file'],
]

export async function readDirectory(source: ByteSource): Promise<ZipDirectory> {
  const endAt = findEnd(source)
  const end = Buffer.from(source.view(endAt, END_RECORD.bytes))
  const start = end.readUInt32LE(END_RECORD.directoryStart)
  const locator = endAt >= ZIP64_LOCATOR_BYTES && source.view(endAt - ZIP64_LOCATOR_BYTES, 4).toString('latin1')
  let hasZip64 = locator === ZIP64_LOCATOR
  if (start === SEE_ZIP64 || (hasZip64 && end.readUInt16LE(END_RECORD.entries) === 0xffff))
    throw new UnreadableArchive('is in the ZIP64 format, which is not read')
  if (end.readUInt16LE(END_RECORD.disk) !== 0) throw new UnreadableArchive('is one part of a split ZIP archive')
  if (start > endAt) throw new UnreadableArchive('is a damaged ZIP archive: its list of entries is missing')
  if (endAt - start > MAX_DIRECTORY_BYTES)
    throw new UnreadableArchive(`is damaged, or lists its entries in more than ${formatSize(MAX_DIRECTORY_BYTES)}`)

  // yauzl refuses trailing bytes, so it gets the directory alone, with a clean end record and no ZIP64 locator.
  end.fill(0, END_RECORD.directoryStart)
  const bytes = Buffer.concat([source.view(start, endAt - start), Buffer.alloc(ZIP64_LOCATOR_BYTES), end])
  const entries: ZipEntry[] = []
  try {
    const options = { decodeStrings: false, validateEntrySizes: false, autoClose: false }
    const zip = await fromRandomAccessReaderPromise(new ImmediateReader(bytes), bytes.length, options)
    let at = 0
    const isInZip64 = (field: number): boolean => bytes.readUInt32LE(at + field) === SEE_ZIP64
    for await (const entry of zip.eachEntry()) {
      const needsZip64 = isInZip64(ENTRY_RECORD.packedSize) || isInZip64(ENTRY_RECORD.headerOffset)
      hasZip64 ||= needsZip64 || isInZip64(ENTRY_RECORD.size)
      entries.push(toEntry(entry, needsZip64))
      at += entryRecordLength(bytes, at)
    }
  } catch (error) {
    if (messageOf(error).includes('encryption')) throw new UnreadableArchive('is encrypted')
    throw new UnreadableArchive(`is a damaged ZIP archive: its list of entries breaks at entry ${entries.length + 1}`)
  }
  return { entries, hasZip64 }
}

function findEnd(source: ByteSource): number {
  for (let stop = source.size; stop >= END_RECORD.bytes; stop -= WINDOW_BYTES - END_RECORD.bytes) {
    const start = Math.max(stop - WINDOW_BYTES, 0)
    const at = source.view(start, stop - start).lastIndexOf(END_RECORD.signature, -END_RECORD.bytes)
    if (at >= 0) return start + at
  }
  const head = source.view(0, 512).toString('latin1')
  if (head === '') throw new UnreadableArchive('is an empty file, not a ZIP archive')
  if (head.startsWith('PK')) throw new UnreadableArchive('is a ZIP archive that is cut short')
  const other = OTHER_FORMATS.find(([start]) => start.test(head))
  throw new UnreadableArchive(`is not a ZIP archive${other ? ` but ${other[1]}` : ''}`)
}

function toEntry(entry: Entry, needsZip64: boolean): ZipEntry {
  const name = entry.fileNameRaw.toString()
  const mode = entry.externalFileAttributes >>> 16
  return {
    name,
    hasUtf8Name: !name.includes('\uFFFD') || isUtf8(entry.fileNameRaw),
    isFolder: name.endsWith('/'),
    isLink: (mode & FILE_TYPE) === LINK_TYPE,
    isEncrypted: entry.isEncrypted(),
    executable: (mode & FILE_TYPE) !== LINK_TYPE && (mode & 0o100) !== 0,
    method: entry.compressionMethod,
    checksum: entry.crc32,
    packedSize: entry.compressedSize,
    declaredSize: entry.uncompressedSize,
    headerOffset: entry.relativeOffsetOfLocalHeader,
    needsZip64,
  }
}

/** yauzl's own reader of a buffer waits for the event loop twice an entry. */
class ImmediateReader extends RandomAccessReader {
  constructor(private readonly bytes: Buffer) {
    super()
  }

  override read(to: Buffer, offset: number, length: number, at: number, done: (error: Error | null) => void): void {
    if (at + length > this.bytes.length) return done(new Error('The directory ends too soon.'))
    this.bytes.copy(to, offset, at, at + length)
    done(null)
  }
}
