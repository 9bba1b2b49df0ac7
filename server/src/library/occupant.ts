import { type FileTree, foldersOf, treeOf } from '../files/file-tree'
import { isLitter, unwantedBecause } from '../files/litter'
import { ancestry, baseName } from '../files/paths'
import { selectFiles } from '../files/select-files'
import type { InstallRecord } from '../workspace/install-records'
import { skillDigest } from './content'
import { isRealFolder } from './locations'

/** What lies in a Skill's place in a host's folder. */
export interface Occupant {
  tree: FileTree
  /** Whether `install` put it there, and whether it has changed since. */
  state: 'foreign' | 'edited' | 'as-installed'
  /** What the user or the Skill's scripts keep there and no package holds, such as `.env` or `.venv`. */
  extras: string[]
}

const PYTHON_CACHE = /^__pycache__$|\.py[co]$/

export function occupantOf(path: string, record: InstallRecord | undefined, incoming = treeOf(path, [])): Occupant {
  if (!isRealFolder(path)) return { tree: treeOf(path, []), state: 'foreign', extras: [] }
  // Projects often have Git ignore a host's folder, so no ignore rule counts here.
  const isEssential = (file: string): boolean =>
    !unwantedBecause(baseName(file)) || incoming.files.has(file) || foldersOf(incoming).has(file)
  const tree = selectFiles(path, { isEssential })
  const isEdited = tree.faults.length > 0 || skillDigest(tree) !== record?.digest
  const extras = tree.omitted
    .map((omission) => omission.path)
    .filter((extra) => !isLitter(baseName(extra)) && !PYTHON_CACHE.test(baseName(extra)))
  return { tree, state: !record ? 'foreign' : isEdited ? 'edited' : 'as-installed', extras }
}

/** Whether an extra can lie beside these files. */
export const fitsBeside = ({ files }: FileTree, extra: string): boolean =>
  ![...ancestry(extra)].some((path) => files.has(path))
