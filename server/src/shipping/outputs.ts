import { Refusal } from '../core/errors'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { LOCK_FILE } from '../files/litter'
import { SETTINGS_NAME } from '../files/own-names'
import { baseName } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { isArchiveName } from '../open-science/listing'
import { DOCUMENT_NAME } from '../open-science/skill-document'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { enclosingPackage, isMarkerName } from '../workspace/discovery'
import { Workspace } from '../workspace/workspace'

const RECORD_NAMES = [SETTINGS_NAME, LOCK_FILE]

/** An archive replaces no file of any package, packed or left out, unless that file is an archive too. */
export function refuseToReplaceOwnFile(output: string): void {
  const stats = statOrNothing(output)
  if (!stats?.isFile()) return
  // A write goes through a link, to the file that it leads to.
  const real = realPathOf(output)
  const searcher = new Workspace().searcher()
  const isOwn = (path: string): boolean =>
    RECORD_NAMES.includes(baseName(path)) || enclosingPackage(path, searcher) !== undefined
  if (isArchiveName(real) || !(isOwn(real) || isOwn(output)) || isPackageArchive(new DiskFile(real, stats))) return
  throw new Refusal(
    `${baseName(output)} is one of a package's own files, so it was not replaced. Choose another name for the archive.`,
  )
}

/** Other output may go into a package, but never in place of a file that makes it one, or of the settings. */
export function refuseToReplaceMainFile(output: string): void {
  const name = baseName(output)
  if (statOrNothing(output) && (isMarkerName(name) || RECORD_NAMES.includes(name)))
    throw new Refusal(`${name} is one of a package's own files, so it was not replaced. Choose another name.`)
}

/** A document or a spreadsheet may be a ZIP too, but it names none of a package's files. */
function isPackageArchive(file: DiskFile): boolean {
  if (file.read(2).toString() !== 'PK') return false
  for (const chunk of file.chunks()) if (chunk.includes(DOCUMENT_NAME) || chunk.includes(PROFILE_NAME)) return true
  return false
}
