import { lstatSync } from 'node:fs'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { type FileTree, treeOf } from '../files/file-tree'
import { ENVIRONMENT_MARKS } from '../files/litter'
import { baseName, joinPath } from '../files/paths'
import { selectFiles } from '../files/select-files'
import type { TreeFile } from '../files/tree-file'
import { type Contents, withBundled } from './contents'

/** A repository's own records, and a file of secrets, whose lines must never be shown. */
const NEVER_READ = /^\.(?:git|skillwright|env(?:\..*)?)$/

const isEnvironment = (folder: string): boolean =>
  ENVIRONMENT_MARKS.some((name) => statOrNothing(joinPath(folder, name)))

/** A folder's package. Its ignore rules hide nothing: what they leave out is read too, as lying beside it. */
export function folderContents(kind: Contents['kind'], tree: FileTree): Contents[] {
  const beside = new Map<string, TreeFile>()
  const unread = tree.faults.map(({ path }) => path || '.')
  for (const { path, isFolder, reason } of tree.omitted) {
    const absolute = joinPath(tree.root, path)
    if ((reason !== 'ignored' && reason !== 'dot-path') || NEVER_READ.test(baseName(path))) continue
    if (isFolder) {
      const files = isEnvironment(absolute) ? [] : selectFiles(absolute, { isEssential: () => true }).files
      for (const [name, file] of files) beside.set(joinPath(path, name), file)
    } else if (lstatSync(absolute, { throwIfNoEntry: false })?.isFile()) beside.set(path, new DiskFile(absolute))
  }
  return withBundled({ kind, tree, beside: treeOf(tree.root, beside), unread })
}
