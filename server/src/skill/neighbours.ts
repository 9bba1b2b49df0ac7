import { statOrNothing } from '../files/disk-file'
import { type FileTree } from '../files/file-tree'
import { joinPath, parentOf } from '../files/paths'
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
  const exists = (path: string): boolean =>
    tree.onDisk && statOrNothing(joinPath(parentOf(tree.root), joinPath(folder, path))) !== undefined
  return exists(rest.join('/')) && exists(DOCUMENT_NAME) ? { folder, isBundled: false } : undefined
}
