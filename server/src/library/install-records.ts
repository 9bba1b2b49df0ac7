import { Refusal, codeOf } from '../core/errors'
import { type FileTree, foldersOf, treeOf } from '../files/file-tree'
import { isLitter, unwantedBecause } from '../files/litter'
import { ancestry, baseName, joinPath, parentOf, relativePath } from '../files/paths'
import { selectFiles } from '../files/select-files'
import { MemoryFile } from '../files/tree-file'
import { isMap } from '../syntax/yaml-block'
import { type Change, putRecord } from './change'
import { skillDigest } from './content'
import { INSTALL_RECORDS, isOccupied, isRealFolder, readRecord } from './locations'

const FORMAT_VERSION = 1

export interface InstallRecord {
  /** The folder or the archive that it was copied from. */
  source: string
  digest: string
}

/** What `install` put under a folder, by each copy's path from that folder. */
export type InstallRecords = Map<string, InstallRecord>

const isRecord = (value: unknown): value is InstallRecord =>
  isMap(value) && typeof value.source === 'string' && typeof value.digest === 'string'

export function readInstallRecords(root: string): InstallRecords {
  const file = joinPath(root, INSTALL_RECORDS)
  try {
    const value: unknown = JSON.parse(readRecord(file).toString())
    const skills = isMap(value) && value.version === FORMAT_VERSION && value.skills
    if (isMap(skills) && Object.values(skills).every(isRecord))
      return new Map(Object.entries(skills as Record<string, InstallRecord>))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return new Map()
  }
  throw new Refusal(
    `${file} is damaged, or comes from a newer Skillwright. Update Skillwright, or delete that file, which only records the Skills that were installed.`,
  )
}

export function putInstallRecords(change: Change, before: InstallRecords, after: InstallRecords): void {
  const textOf = (records: InstallRecords): string =>
    `${JSON.stringify({ version: FORMAT_VERSION, skills: Object.fromEntries(records) }, null, 2)}\n`
  if (textOf(before) === textOf(after)) return
  if (after.size === 0) change.discarded.push(INSTALL_RECORDS)
  else putRecord(change, INSTALL_RECORDS, new MemoryFile(textOf(after)))
}

/** Whether `install` put the Skill in this folder there. */
export function isInstalledCopy(folder: string): boolean {
  const root = parentOf(parentOf(folder))
  return isOccupied(joinPath(root, INSTALL_RECORDS)) && readInstallRecords(root).has(relativePath(root, folder))
}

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
