import { Refusal } from '../core/errors'
import { DiskFile, statOrNothing } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { LOCK_FILE } from '../files/litter'
import { baseName, isWithin, relativePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { isArchiveName } from '../open-science/listing'
import { DOCUMENT_NAME } from '../open-science/skill-document'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { enclosingPackage } from '../workspace/discovery'
import { SETTINGS_NAME } from '../workspace/settings'
import { Workspace } from '../workspace/workspace'

/** An archive replaces no file of any package, packed or left out, unless that file is an archive too. */
export function refuseToReplaceOwnFile(output: string): void {
  const stats = statOrNothing(output)
  if (!stats?.isFile()) return
  // A write goes through a link, to the file that it leads to.
  const real = realPathOf(output)
  const searcher = new Workspace().searcher()
  const isOwn = (path: string): boolean =>
    [SETTINGS_NAME, LOCK_FILE].includes(baseName(path)) || enclosingPackage(path, searcher) !== undefined
  if (isArchiveName(real) || !(isOwn(real) || isOwn(output)) || isPackageArchive(new DiskFile(real, stats))) return
  throw new Refusal(
    `${baseName(output)} is one of a package's own files, so it was not replaced. Choose another name for the archive.`,
  )
}

/** A document or a spreadsheet may be a ZIP too, but it names none of a package's files. */
function isPackageArchive(file: DiskFile): boolean {
  if (file.read(2).toString() !== 'PK') return false
  for (const chunk of file.chunks()) if (chunk.includes(DOCUMENT_NAME) || chunk.includes(PROFILE_NAME)) return true
  return false
}

/** Leaves out the archive that is about to be replaced, and earlier ones that `isEarlier` knows by their names. */
export function withoutOutputs(
  tree: FileTree,
  output: string | undefined,
  isEarlier: (path: string) => boolean,
): FileTree {
  const real = output !== undefined && statOrNothing(output) ? realPathOf(output) : undefined
  const root = real === undefined ? tree.root : realPathOf(tree.root)
  const replaced = real !== undefined && isWithin(root, real) ? relativePath(root, real) : undefined
  const outputs = [...tree.files.keys()].filter((path) => path === replaced || isEarlier(path))
  if (outputs.length === 0) return tree
  const files = new Map(tree.files)
  for (const path of outputs) files.delete(path)
  const omitted = outputs.map((path) => ({ path, isFolder: false, reason: 'output' as const }))
  return { ...tree, files, omitted: [...tree.omitted, ...omitted] }
}
