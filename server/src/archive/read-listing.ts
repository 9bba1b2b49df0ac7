import { spend } from '../core/budget'
import type { TaskControl } from '../core/task'
import { MAX_TEXT_BYTES } from '../files/tree-file'
import { Intake } from '../open-science/intake'
import { type Entry, type Falsehood, type Listing, type Unlistable, isArchiveName } from '../open-science/listing'
import type { Release } from '../open-science/release'
import { specialistBudgets, specialistFilesIn } from '../open-science/specialist-entries'
import type { ByteSource } from './byte-source'
import { UnreadableArchive, type ZipEntry } from './directory'
import { hasKnownMethod } from './entry-data'
import { findSpecialist } from './find-specialist'
import { flawOf } from './flaws'
import { ArchiveFile, type OpenZip, type Unpacked, Unpacker } from './unpacker'

export interface ListedArchive {
  listing: Listing
  /** The folder of the Specialist that it is meant to hold. Undefined for an archive of Skills. */
  specialistRoot: string | undefined
}

/**
 * Lists a ZIP archive, and unpacks each entry as far as the app would, to learn its true size. No data is kept but
 * that of small texts. Throws an `UnreadableArchive`, or a `PastLimit`.
 */
export async function readListing(
  path: string,
  source: ByteSource,
  release: Release,
  control?: TaskControl,
): Promise<ListedArchive> {
  const unpacker = new Unpacker(control)
  const zip = await unpacker.open(path, source)
  const specialistRoot = await findSpecialist(zip, unpacker, release)
  const listing = await (specialistRoot === undefined
    ? listSkills(zip, unpacker, release)
    : listSpecialist(zip, unpacker, release))
  return { listing, specialistRoot }
}

export const listingOf = (
  { path, source, hasZip64 }: Pick<OpenZip, 'path' | 'source' | 'hasZip64'>,
  entries: Entry[],
): Listing => ({
  entries,
  hasZip64,
  pathOf: (name) => (name === '' ? `${path}!` : `${path}!/${name}`),
  sizeAgainst: (limit) => spend(limit, source.size),
})

async function listSkills(zip: OpenZip, unpacker: Unpacker, release: Release, isNested = false): Promise<Listing> {
  const intake = new Intake(release, isNested)
  const containers = new Map<Entry['open'], [Entry, Unpacked]>()
  const entries: Entry[] = []
  for (const header of zip.entries) {
    const entry = toEntry(header)
    const room = intake.roomFor(entry)
    const mayBeOpened = !isNested && isArchiveName(entry.name)
    if (typeof room === 'number') {
      const item = await unpack(zip, header, entry, unpacker, room, mayBeOpened)
      if (item && mayBeOpened) containers.set(entry.open, [entry, item])
    } else if (room === 'hidden') {
      if (mayHoldSecret(header)) await unpack(zip, header, entry, unpacker, MAX_TEXT_BYTES)
      else entry.size = header.declaredSize
    }
    intake.add(entry)
    entries.push(entry)
  }
  const listing = listingOf(zip, entries)
  for (const { open, name } of containers.size > 0 ? intake.layout().archives : []) {
    const [entry, item] = containers.get(open) ?? []
    if (entry && item) entry.inner = await listNested(listing.pathOf(name), item, unpacker, release)
  }
  return listing
}

/** A dot file travels with the archive although the app leaves it out, and is often where a secret lies. */
const mayHoldSecret = (header: ZipEntry): boolean =>
  hasKnownMethod(header) && header.declaredSize <= MAX_TEXT_BYTES && !/^__MACOSX\/|(^|\/)\.git\//.test(header.name)

async function listNested(
  path: string,
  item: Unpacked,
  unpacker: Unpacker,
  release: Release,
): Promise<Listing | Unlistable> {
  try {
    return await listSkills(await unpacker.openNested(path, item), unpacker, release, true)
  } catch (error) {
    if (error instanceof UnreadableArchive) return { detail: error.message }
    throw error
  }
}

async function listSpecialist(zip: OpenZip, unpacker: Unpacker, release: Release): Promise<Listing> {
  const headers = new Map(zip.entries.map((header) => [{ ...toEntry(header), size: header.declaredSize }, header]))
  const listing = listingOf(zip, [...headers.keys()])
  // The app goes by the declared sizes first, so a bomb that declares its size is never unpacked.
  if (specialistBudgets(listing, release).causes.length > 0) return listing
  const { size, fileSize } = release.limits.specialist
  let room = size.limit
  for (const entry of specialistFilesIn(listing.entries)) {
    const header = headers.get(entry)
    if (!header || entry.flaw || entry.isEncrypted) continue
    await unpack(zip, header, entry, unpacker, Math.min(fileSize.limit, room))
    room -= entry.size
    if (entry.size > fileSize.limit || room < 0) break
  }
  return listing
}

function toEntry(header: ZipEntry): Entry {
  const { name, packedSize, isFolder, isLink, isEncrypted, hasUtf8Name } = header
  const hasUnknownMethod = !hasKnownMethod(header)
  const flaw = hasUnknownMethod ? flawOf(header) : undefined
  const unread = { size: 0, open: undefined, checksum: undefined, falsehood: undefined }
  return {
    name,
    packedSize,
    isFolder,
    isLink,
    isEncrypted,
    hasGarbledName: !hasUtf8Name,
    hasUnknownMethod,
    flaw,
    ...unread,
  }
}

/** Fills `entry` with what unpacking shows. */
async function unpack(
  zip: OpenZip,
  header: ZipEntry,
  entry: Entry,
  unpacker: Unpacker,
  limit: number,
  isContainer = false,
): Promise<Unpacked | undefined> {
  const item = await unpacker.read(zip, header, limit, isContainer)
  entry.size = item.size
  if ('fault' in item) {
    if (item.fault === 'damaged') entry.flaw = flawOf(header)
    return undefined
  }
  entry.open = () => new ArchiveFile(item)
  entry.checksum = item.checksum
  entry.falsehood = falsehoodIn(item)
  return item
}

function falsehoodIn({ data: { entry, localName }, size, checksum }: Unpacked): Falsehood | undefined {
  if (entry.isEncrypted) return { kind: 'encrypted' }
  if (size !== entry.declaredSize) return { kind: 'size', declared: entry.declaredSize, actual: size }
  if (checksum !== entry.checksum) return { kind: 'checksum' }
  return localName === entry.name ? undefined : { kind: 'name', other: localName }
}
