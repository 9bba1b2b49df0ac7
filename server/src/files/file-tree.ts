import { compareText } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import { MiB } from '../core/phrases'
import { SourceText } from '../core/source-text'
import { sha256 } from './digest'
import { joinPath, parentOf } from './paths'
import { namedSecretsIn } from './secret-files'
import type { TreeFile } from './tree-file'

export interface IgnoreLine {
  file: string
  line: number
  pattern: string
}

export interface UnreadIgnoreFile {
  file: string
  cause: string
}

/** A file or folder that is there but does not go into the package. */
export interface Omission {
  path: string
  isFolder: boolean
  reason: 'dot-path' | 'dependencies' | 'litter' | 'lock-file' | 'output' | 'ignored'
  ignoredBy?: IgnoreLine
  /** The real folder of its Skill, where that has been laid into a Specialist from elsewhere. */
  skillFolder?: string
  /** In an archive, the entries that it stands for. */
  entries?: { count: number; size: number }
}

/** Something in a folder that could not become a file of the tree. */
export interface TreeFault {
  path: string
  kind: 'link-outside' | 'link-left-out' | 'link-broken' | 'link-loop' | 'unreadable' | 'too-many' | 'too-many-ignored'
  detail?: string
}

/** A package's files, by relative path. A folder, unsaved edits and an archive all meet the rules as one of these. */
export interface FileTree {
  root: string
  files: ReadonlyMap<string, TreeFile>
  omitted: readonly Omission[]
  faults: readonly TreeFault[]
  /** The ignore files in or above the folder whose rules are missing from this selection. */
  unreadIgnores?: readonly UnreadIgnoreFile[]
  /** What is packed although an ignore line names it in another letter case, by engine path. */
  nearlyIgnored?: ReadonlyMap<string, IgnoreLine>
  /** Whether `root` is a real folder, so that fixes can write there and paths outside it can be looked up. */
  onDisk: boolean
}

export const treeOf = (root: string, files: Iterable<readonly [string, TreeFile]>): FileTree => ({
  root,
  files: new Map(files),
  omitted: [],
  faults: [],
  onDisk: false,
})

export function subtree(tree: FileTree, folder: string): FileTree {
  if (folder === '') return tree
  const prefix = `${folder}/`
  const below = <T extends { path: string }>(items: readonly T[]): T[] =>
    items
      .filter(({ path }) => path.startsWith(prefix))
      .map((item) => ({ ...item, path: item.path.slice(prefix.length) }))
  const files = new Map<string, TreeFile>()
  for (const [path, file] of tree.files) if (path.startsWith(prefix)) files.set(path.slice(prefix.length), file)
  const root = joinPath(tree.root, folder)
  return { ...tree, root, files, omitted: below(tree.omitted), faults: below(tree.faults) }
}

export function sourceOf(tree: FileTree, path: string): SourceText | undefined {
  const file = tree.files.get(path)
  return file && new SourceText(joinPath(tree.root, path), file.decode(), (text) => namedSecretsIn(path, text))
}

export function totalSize(tree: FileTree): number {
  let size = 0
  for (const file of tree.files.values()) size += file.size
  return size
}

/** An archive is uploaded as it is, with the hidden files that Open-Science would drop. */
export const uploadedFileCount = ({ files, omitted }: FileTree): number =>
  omitted.reduce((sum, { entries }) => sum + (entries?.count ?? 0), files.size)

export const uploadedSize = (tree: FileTree): number =>
  tree.omitted.reduce((sum, { entries }) => sum + (entries?.size ?? 0), totalSize(tree))

/** Every folder that holds a file, the root apart. */
export const foldersOf = memoize((tree: FileTree): ReadonlySet<string> => {
  const folders = new Set<string>()
  for (const path of tree.files.keys()) {
    for (let folder = parentOf(path); folder !== '' && !folders.has(folder); folder = parentOf(folder))
      folders.add(folder)
  }
  return folders
})

export const sortedFiles = (tree: FileTree): [string, TreeFile][] =>
  [...tree.files].sort(([a], [b]) => compareText(a, b))

/** The most that any package may hold. A larger folder can have gigabytes of data, which take minutes to hash. */
const MAX_HASHED_BYTES = 200 * MiB

/** A hash of the relative paths and bytes. In a tree that is too large to pack, a large file counts by its size. */
export const digestOf = memoize((tree: FileTree): string => {
  const largestHashed = totalSize(tree) > MAX_HASHED_BYTES ? MiB : Infinity
  const contentOf = (file: TreeFile): string | number => (file.size > largestHashed ? file.size : file.digest())
  return sha256(sortedFiles(tree).map(([path, file]) => `${path}\0${contentOf(file)}\n`))
})

/** Looks at the bytes only where the paths and sizes agree. Trees that are too large to hash count as different. */
export function haveSameContent(a: FileTree, b: FileTree): boolean {
  if (a.files.size !== b.files.size || totalSize(a) > MAX_HASHED_BYTES) return false
  for (const [path, file] of a.files) if (b.files.get(path)?.size !== file.size) return false
  return digestOf(a) === digestOf(b)
}

export const OMISSION_REASONS: Record<Exclude<Omission['reason'], 'ignored'>, string> = {
  'dot-path': 'its name starts with a dot',
  dependencies: 'it holds installed or compiled code',
  litter: 'it is a system or temporary file',
  'lock-file': "it is Skillwright's record of imports and exports",
  output: 'it is the archive of this package',
}

/** Why something is left out, as a clause. `show` writes the ignore file's path for the reader. */
export function explainOmission({ reason, ignoredBy }: Omission, show: (path: string) => string): string {
  if (reason !== 'ignored') return OMISSION_REASONS[reason]
  return ignoredBy ? `"${ignoredBy.pattern}" in ${show(ignoredBy.file)}:${ignoredBy.line} ignores it` : 'it is ignored'
}
