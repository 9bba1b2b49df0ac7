import type { ZipEntry } from '../archive/directory'
import { formatCount, plural } from '../core/phrases'
import { type Findings, quotePath, quotePaths } from './findings'
import { falseHeader } from './rules/false-header'
import { nameEncoding } from './rules/name-encoding'
import type { OpenZip, Unpacked } from './unpacker'

const METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
  98: 'PPMd',
}

export const entryPath = (zip: OpenZip, name: string): string => `${zip.path}!${name === '' ? '' : '/'}${name}`

/** Why an entry's data cannot be had, as a clause that follows its name. */
export function unreadableCause({ method, isEncrypted, needsZip64 }: ZipEntry): string {
  if (isEncrypted) return 'is encrypted'
  if (needsZip64) return 'is in the ZIP64 format'
  if (method === 0 || method === 8) return 'is damaged: its data is missing or does not inflate'
  return `is compressed with ${METHODS[method] ?? `method ${method}`}, and only store and deflate are read`
}

function falsehoodIn({ data: { entry, localName }, size, checksum }: Unpacked): string | undefined {
  if (entry.isEncrypted) return 'is marked as encrypted'
  if (size !== entry.declaredSize)
    return `declares a size of ${plural(entry.declaredSize, 'byte')} and holds ${formatCount(size)}`
  if (checksum !== entry.checksum) return 'is damaged: its data does not match its checksum'
  return localName === entry.name ? undefined : `has a second name in the archive, ${quotePath(localName)}`
}

/** The faults of entries that the app takes without noticing. */
export function reportUnnoticed(zip: OpenZip, items: readonly Unpacked[], findings: Findings): void {
  for (const item of items) {
    const { name } = item.data.entry
    const falsehood = falsehoodIn(item)
    if (!falsehood) continue
    const message = `${quotePath(name)} ${falsehood}. Open-Science will not notice, and will take the data as it is. Make the archive again.`
    findings.add(falseHeader, entryPath(zip, name), message)
  }
  const garbled = items.flatMap(({ data: { entry } }) => (entry.hasUtf8Name ? [] : entry.name))
  if (garbled.length === 0) return
  const message = `Open-Science reads names as UTF-8, and will garble ${quotePaths(garbled)}. Make the archive with a tool that writes UTF-8 names.`
  findings.addForApp(nameEncoding, zip.path, message)
}

/** Each path that comes twice, or is both a file and a folder, with a sentence that says so. */
export function* repeatedPaths(paths: readonly string[], keyOf = (path: string) => path): Generator<[string, string]> {
  const byKey = new Map<string, string>()
  for (const path of paths) {
    const key = keyOf(path)
    const earlier = byKey.get(key)
    if (earlier === undefined) byKey.set(key, path)
    else if (earlier === path) yield [path, `${quotePath(path)} is in the archive twice.`]
    else
      yield [
        path,
        `${quotePath(earlier)} and ${quotePath(path)} differ only in letter case or in how an accent is written.`,
      ]
  }
  const folders = new Set<string>()
  for (const key of byKey.keys()) {
    for (let end = key.lastIndexOf('/'); end > 0; end = key.lastIndexOf('/', end - 1)) {
      const folder = key.slice(0, end)
      if (folders.has(folder)) break
      folders.add(folder)
      const file = byKey.get(folder)
      if (file !== undefined) yield [file, `${quotePath(file)} is both a file and a folder.`]
    }
  }
}

/** Drops what lies under a path that is also a file, so that the rules do not tell of that fault again. */
export function withoutClashes<File>(files: [path: string, file: File][]): [string, File][] {
  const paths = new Set(files.map(([path]) => path))
  return files.filter(([path]) => {
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1))
      if (paths.has(path.slice(0, end))) return false
    return true
  })
}
