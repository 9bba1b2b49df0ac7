import type { FileTree } from '../files/file-tree'
import { baseName, isWithin } from '../files/paths'
import { folderOf } from '../open-science/roots'
import { DOCUMENT_NAME } from '../open-science/skill-document'
import { importedName } from '../open-science/skill-name'
import { writtenField } from '../open-science/skill-verdict'
import { SKILLS_FOLDER } from '../open-science/specialist-files'
import { isSpecialistArchiveName } from '../specialist/archive-name'

/** The name of a Skill's archive, and of its folder there. Only Open-Science needs the written name changed. */
export function packedName(tree: FileTree, isForApp = true): string {
  const written = writtenField(tree, 'name')
  const isFitForFolder = !isForApp && /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(written)
  return isFitForFolder ? written : (importedName(written) ?? importedName(baseName(tree.root)) ?? 'skill')
}

export const CHECKSUMS_NAME = 'SHA256SUMS'

/** Far enough into an archive to see the name of its first entry. */
const FIRST_NAME_BYTES = 512

/** Whether `package` could give this Skill's archive that name, for one host or another. */
function isArchiveOfSkill(tree: FileTree, path: string): boolean {
  const stem = /([^/]+)\.(?:zip|skill)$/.exec(path)?.[1]
  if (stem === undefined || (stem !== packedName(tree) && stem !== packedName(tree, false))) return false
  // In a subfolder it may be data that is named after the Skill.
  return !path.includes('/') || !!tree.files.get(path)?.read(FIRST_NAME_BYTES).includes(DOCUMENT_NAME)
}

const isArchiveOfSpecialist = (path: string): boolean =>
  !isWithin(SKILLS_FOLDER, path) && isSpecialistArchiveName(baseName(path))

/** A package without the archives that were made of it under its default name, their checksums, and any `others`. */
export function withoutOwnArchives(
  tree: FileTree,
  kind: 'skill' | 'specialist',
  others: (path: string) => boolean = () => false,
): FileTree {
  const paths = [...tree.files.keys()]
  const archives = paths.filter((path) =>
    kind === 'skill' ? isArchiveOfSkill(tree, path) : isArchiveOfSpecialist(path),
  )
  // At the top, such a list may be the author's own, for their data.
  const checksums = archives.map((path) => `${folderOf(path)}/${CHECKSUMS_NAME}`)
  const outputs = paths.filter((path) => archives.includes(path) || checksums.includes(path) || others(path))
  if (outputs.length === 0) return tree
  const files = new Map(tree.files)
  for (const path of outputs) files.delete(path)
  const omitted = outputs.map((path) => ({ path, isFolder: false, reason: 'output' as const }))
  return { ...tree, files, omitted: [...tree.omitted, ...omitted] }
}
