import { FileSource } from '../archive/byte-source'
import { UnreadableArchive } from '../archive/directory'
import { hasKnownMethod } from '../archive/entry-data'
import { Refusal } from '../core/errors'
import { statOrNothing } from '../files/disk-file'
import { INTO_ARCHIVE, baseName } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { unreadableCause } from './entry-faults'
import { quotePath } from './findings'
import { BUNDLE_LIMITS } from './limits'
import { ArchiveFile, type OpenZip, Unpacker, resolvedName } from './unpacker'

/** The archive on disk that a path leads into. A folder's own name may end in `!`, so the disk decides. */
function splitAtArchive(path: string): [archive: string, rest: string] {
  for (let at = path.indexOf(INTO_ARCHIVE); at >= 0; at = path.indexOf(INTO_ARCHIVE, at + 1)) {
    if (statOrNothing(path.slice(0, at))?.isFile()) return [path.slice(0, at), path.slice(at + INTO_ARCHIVE.length)]
  }
  throw new Refusal(`${quotePath(path)} does not lead into an archive.`)
}

/** The file at a path such as `bundle.zip!/audit.zip!/SKILL.md`. */
export async function readEntry(path: string): Promise<TreeFile> {
  const unpacker = new Unpacker()

  async function find(zip: OpenZip, name: string, mayNest: boolean): Promise<TreeFile> {
    const entry =
      zip.entries.findLast((entry) => entry.name === name || resolvedName(entry.name) === name) ??
      zip.entries.findLast((entry) => mayNest && name.startsWith(resolvedName(entry.name) + INTO_ARCHIVE))
    if (!entry) throw new Refusal(`${quotePath(baseName(zip.path))} holds no ${quotePath(name)}.`)
    const item = hasKnownMethod(entry) ? await unpacker.read(zip, entry, BUNDLE_LIMITS.nestedSize.limit) : undefined
    if (!item || 'fault' in item) {
      const cause = item?.fault === 'too-large' ? 'is too large to show' : unreadableCause(entry)
      throw new Refusal(`${quotePath(entry.name)} ${cause}.`)
    }
    const container = resolvedName(entry.name) + INTO_ARCHIVE
    if (!name.startsWith(container)) return new ArchiveFile(item)
    return find(await unpacker.openNested(entry.name, item), name.slice(container.length), false)
  }

  const [archive, name] = splitAtArchive(path)
  try {
    return await find(await unpacker.open(archive, new FileSource(archive)), name, true)
  } catch (error) {
    throw error instanceof UnreadableArchive ? new Refusal(`The archive ${error.message}.`) : error
  }
}
