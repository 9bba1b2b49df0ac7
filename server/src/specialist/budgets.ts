import { type Budget, type Limit, isExceeded, spend } from '../core/budget'
import { memoize } from '../core/lazy'
import { MiB } from '../core/phrases'
import type { FileTree } from '../files/file-tree'
import { INTO_ARCHIVE, depthOf } from '../files/paths'
import type { TreeFile } from '../files/tree-file'

export const SPECIALIST_LIMITS = {
  archive: { name: 'specialist-archive-size', label: 'The archive', unit: 'bytes', limit: 50 * MiB },
  size: { name: 'specialist-size', label: 'The Specialist, unpacked', unit: 'bytes', limit: 200 * MiB },
  files: { name: 'specialist-files', label: 'Files', unit: 'count', limit: 2000 },
  fileSize: { name: 'specialist-file-size', label: 'Largest file', unit: 'bytes', limit: 25 * MiB },
  ratio: { name: 'compression-ratio', label: 'Compression ratio of one file', unit: 'count', limit: 1000 },
  segments: { name: 'path-segments', label: 'Segments in a path', unit: 'count', limit: 32 },
} as const satisfies Record<string, Limit>

/** Those that the files alone decide. `archive` is there only for a folder that no archive could hold. */
export type SpecialistBudgets = Record<'size' | 'files' | 'fileSize' | 'segments', Budget> & { archive?: Budget }

/** Whether the package lies in a folder of an archive. A folder on disk is packed without one. */
export const isWrapped = ({ root, onDisk }: FileTree): boolean =>
  !onDisk && root.includes(INTO_ARCHIVE) && !/!\/?$/.test(root)

export const segmentsOf = (tree: FileTree, path: string): number => depthOf(path) + (isWrapped(tree) ? 2 : 1)

export function specialistBudgets(tree: FileTree): SpecialistBudgets {
  let [largest, size, segments] = [0, 0, 0]
  for (const [path, file] of tree.files) {
    largest = Math.max(largest, file.size)
    size += file.size
    segments = Math.max(segments, segmentsOf(tree, path))
  }
  const budgets = {
    size: spend(SPECIALIST_LIMITS.size, size),
    files: spend(SPECIALIST_LIMITS.files, tree.files.size),
    fileSize: spend(SPECIALIST_LIMITS.fileSize, largest),
    segments: spend(SPECIALIST_LIMITS.segments, segments),
  }
  if (!tree.onDisk || Object.values(budgets).some(isExceeded)) return budgets
  const archive = spend(SPECIALIST_LIMITS.archive, packedSizeAtMost(tree, size))
  return isExceeded(archive) ? { ...budgets, archive } : budgets
}

const deflatedSize = memoize((file: TreeFile): number => {
  // Loaded here because only a Specialist of more than 50 MiB needs it.
  const { length } = process.getBuiltinModule('node:zlib').deflateRawSync(file.read(), { level: 4 })
  return Math.min(length, file.size)
})

/** Compresses the largest files first, and only until the rest is sure to fit. */
function packedSizeAtMost(tree: FileTree, unpackedSize: number): number {
  const { limit } = SPECIALIST_LIMITS.archive
  let size = unpackedSize
  if (size <= limit) return size
  for (const file of [...tree.files.values()].sort((a, b) => b.size - a.size)) {
    size -= file.size - deflatedSize(file)
    if (size <= limit) break
  }
  return size
}
