import { Refusal } from '../core/errors'
import { quotePath } from '../core/phrases'
import { statOrNothing } from '../files/disk-file'
import { INTO_ARCHIVE, baseName } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { resolvedName } from '../open-science/intake'
import { LIMITS } from '../open-science/release'
import { FileSource } from './byte-source'
import { UnreadableArchive } from './directory'
import { hasKnownMethod } from './entry-data'
import { describeFlaw, flawOf } from './flaws'
import { ArchiveFile, type OpenZip, Unpacker } from './unpacker'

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
    const item = hasKnownMethod(entry) ? await unpacker.read(zip, entry, LIMITS.bundle.fileSize.limit) : undefined
    if (!item || 'fault' in item) {
      const cause = item?.fault === 'too-large' ? 'is too large to show' : describeFlaw(flawOf(entry))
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
