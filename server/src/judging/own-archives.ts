import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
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
export function isArchiveOfSkill(tree: FileTree, fileName: string): boolean {
  const stem = /^([^/]+)\.(?:zip|skill)$/.exec(fileName)?.[1]
  return stem !== undefined && (stem === packedName(tree) || stem === packedName(tree, false))
}

/** A package without the archives that were made of it: those at its top under its default name, and any `others`. */
export function withoutOwnArchives(
  tree: FileTree,
  kind: 'skill' | 'specialist',
  others: (path: string) => boolean = () => false,
): FileTree {
  const isOwn = (path: string): boolean =>
    kind === 'skill' ? isArchiveOfSkill(tree, path) : isSpecialistArchiveName(path)
  const outputs = [...tree.files.keys()].filter((path) => isOwn(path) || others(path))
  if (outputs.length === 0) return tree
  const files = new Map(tree.files)
  for (const path of outputs) files.delete(path)
  const omitted = outputs.map((path) => ({ path, isFolder: false, reason: 'output' as const }))
  return { ...tree, files, omitted: [...tree.omitted, ...omitted] }
}
