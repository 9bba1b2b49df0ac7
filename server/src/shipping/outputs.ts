import { Refusal } from '../core/errors'
import { statOrNothing } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { isWithin, relativePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { isArchiveName } from '../open-science/listing'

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
