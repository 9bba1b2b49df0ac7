import { type ZipContent, sizeBound, writeZip } from '../archive/write-zip'
import { type Budget, type Limit, spend } from '../core/budget'
import { Refusal } from '../core/errors'
import type { TaskControl } from '../core/task'
import { statOrNothing } from '../files/disk-file'
import { type FileTree, explainOmission, sortedFiles } from '../files/file-tree'
import { isWithin, joinPath, relativePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import type { Judgement } from '../importer/judgement'
import { isArchiveName } from '../importer/limits'

export interface PlannedArchive {
  /** The names of the packages in it. */
  holds: string[]
  content: ZipContent
  /** A limit on the archive as a file, which is known for sure only once it is written. */
  limit?: Limit
}

/** What goes into the archives of some sources, and what the app will make of it. */
export interface Packing {
  judgement: Judgement
  fileName: string
  archives: PlannedArchive[]
}

export interface PackingOptions extends TaskControl {
  /** The file that is asked for, as an engine path. */
  output?: string
  split?: boolean
}

export const contentOf = (tree: FileTree, wrapper = ''): ZipContent =>
  sortedFiles(tree).map(([path, file]) => [joinPath(wrapper, path), file])

/** Leaves out the archive that is about to be replaced, and earlier ones that `isEarlier` knows by their names. */
export function withoutOutputs(
  tree: FileTree,
  output: string | undefined,
  isEarlier: (path: string) => boolean,
): FileTree {
  const real = output !== undefined && statOrNothing(output) ? realPathOf(output) : undefined
  const root = real === undefined ? tree.root : realPathOf(tree.root)
  const replaced = real !== undefined && isWithin(root, real) ? relativePath(root, real) : undefined
  if (replaced !== undefined && tree.files.has(replaced) && !isArchiveName(replaced)) {
    if (tree.files.get(replaced)?.read(2).toString() !== 'PK')
      throw new Refusal(
        `${replaced} is one of the package's own files, and was kept. Choose another name for the archive.`,
      )
  }
  const outputs = [...tree.files.keys()].filter((path) => path === replaced || isEarlier(path))
  if (outputs.length === 0) return tree
  const files = new Map(tree.files)
  for (const path of outputs) files.delete(path)
  const omitted = outputs.map((path) => ({ path, isFolder: false, reason: 'output' as const }))
  return { ...tree, files, omitted: [...tree.omitted, ...omitted] }
}

/** Adds a tree's files, and what it leaves out, to the lists of a preview of `folder`. */
export function listTree(tree: FileTree, folder: string, { files, leftOut }: Judgement): void {
  for (const [path, { size }] of tree.files) files.push({ path: joinPath(tree.root, path), size })
  for (const omission of tree.omitted) {
    const reason = explainOmission(omission, (file) => relativePath(folder, file))
    leftOut.push({ path: joinPath(tree.root, omission.path), isFolder: omission.isFolder, reason })
  }
  for (const { path, kind } of tree.faults) {
    const reason = kind === 'link-outside' ? 'it is a link that leaves the package' : 'it cannot be read'
    if (kind !== 'too-many') leftOut.push({ path: joinPath(tree.root, path), isFolder: false, reason })
  }
}

/** Compresses only where a bound does not already show that the archive fits. */
export async function archiveSize(content: ZipContent, limit: Limit, control: TaskControl): Promise<Budget> {
  const bound = sizeBound(content)
  if (bound <= limit.limit) return spend({ ...limit, label: `${limit.label} (at most)` }, bound)
  return spend(limit, await writeZip(content, () => undefined, control))
}
