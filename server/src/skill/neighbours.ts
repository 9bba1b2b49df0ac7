import { statOrNothing } from '../files/disk-file'
import { type FileTree, foldersOf } from '../files/file-tree'
import { joinPath, parentOf, relativePath } from '../files/paths'
import { DOCUMENT_NAME } from './document'

/** A Skill whose folder lies beside this one's, as it does again once both are installed. */
export interface Neighbour {
  folder: string
  /** Whether the two are in one package. */
  isBundled: boolean
}

/** The Skill beside this one that has `target`, a normalized path such as `../plot/scripts/plot.py`. */
export function neighbourWith(tree: FileTree, target: string): Neighbour | undefined {
  const [up, folder, ...rest] = target.split('/')
  if (up !== '..' || folder === undefined || folder === '..') return undefined
  const { outer } = tree
  const exists = (path: string): boolean => {
    const file = joinPath(parentOf(tree.root), joinPath(folder, path))
    if (!outer) return tree.onDisk && statOrNothing(file) !== undefined
    const inPackage = relativePath(outer.root, file)
    return outer.files.has(inPackage) || foldersOf(outer).has(inPackage)
  }
  return exists(rest.join('/')) && exists(DOCUMENT_NAME) ? { folder, isBundled: outer !== undefined } : undefined
}
