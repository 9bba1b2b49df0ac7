import { statOrNothing } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { baseName, parentOf, relativePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { importedName } from '../open-science/skill-name'
import { writtenField } from '../open-science/skill-verdict'
import { isSpecialistArchiveName } from '../specialist/archive-name'

/** The name of a Skill's archive, and of its folder there. Only Open-Science needs the written name changed. */
export function packedName(tree: FileTree, isForApp = true): string {
  const written = writtenField(tree, 'name')
  const isFitForFolder = !isForApp && /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(written)
  return isFitForFolder ? written : (importedName(written) ?? importedName(baseName(tree.root)) ?? 'skill')
}

/** Whether `package` could give this Skill's archive that name, for one host or another. */
function isArchiveOfSkill(tree: FileTree, fileName: string): boolean {
  const stem = /^(.+)\.(?:zip|skill)$/.exec(fileName)?.[1]
  return stem !== undefined && (stem === packedName(tree) || stem === packedName(tree, false))
}

/** Where a run writes, as engine paths. */
export interface Destination {
  /** The file that is asked for. */
  output?: string
  /** The folder that gets archives under their default names. */
  into?: string
}

/** A package without `output`, and without archives under its default name at its top or in the folder `into`. */
export function withoutOwnArchives(
  tree: FileTree,
  kind: 'skill' | 'specialist',
  { output, into }: Destination = {},
): FileTree {
  // A write goes through a link, so only real paths can be compared.
  const inTree = (path: string | undefined): string | undefined =>
    path !== undefined && statOrNothing(path) ? relativePath(realPathOf(tree.root), realPathOf(path)) : undefined
  const isOwn = (path: string): boolean =>
    (kind === 'skill' ? isArchiveOfSkill(tree, baseName(path)) : isSpecialistArchiveName(baseName(path))) &&
    (parentOf(path) === '' || parentOf(path) === inTree(into))
  const replaced = inTree(output)
  const outputs = [...tree.files.keys()].filter((path) => path === replaced || isOwn(path))
  if (outputs.length === 0) return tree
  const files = new Map(tree.files)
  for (const path of outputs) files.delete(path)
  const omitted = outputs.map((path) => ({ path, isFolder: false, reason: 'output' as const }))
  return { ...tree, files, omitted: [...tree.omitted, ...omitted] }
}
