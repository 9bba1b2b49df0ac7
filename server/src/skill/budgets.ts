import { type Budget, type Limit, spend } from '../core/budget'
import { MiB } from '../core/phrases'
import { type FileTree, foldersOf } from '../files/file-tree'
import { depthOf } from '../files/paths'

export const SKILL_LIMITS = {
  files: { name: 'skill-files', label: 'Files in one Skill', unit: 'count', limit: 16_384 },
  fileSize: { name: 'skill-file-size', label: 'Largest file', unit: 'bytes', limit: 50 * MiB },
  size: { name: 'skill-size', label: 'One Skill, unpacked', unit: 'bytes', limit: 128 * MiB },
  depth: { name: 'folder-depth', label: 'Folders above a file', unit: 'count', limit: 8 },
} as const satisfies Record<string, Limit>

/** Past this one, only an import from GitHub fails. */
export const GITHUB_REQUESTS: Limit = {
  name: 'github-requests',
  label: 'Requests to import from GitHub',
  unit: 'count',
  limit: 512,
}

export type SkillBudgets = Record<keyof typeof SKILL_LIMITS, Budget>

/** Depth is counted from the Skill's root, as for an archive with no wrapper folder. */
export function skillBudgets(tree: FileTree): SkillBudgets {
  let [largest, size, depth] = [0, 0, 0]
  for (const [path, file] of tree.files) {
    largest = Math.max(largest, file.size)
    size += file.size
    depth = Math.max(depth, depthOf(path))
  }
  return {
    files: spend(SKILL_LIMITS.files, tree.files.size),
    fileSize: spend(SKILL_LIMITS.fileSize, largest),
    size: spend(SKILL_LIMITS.size, size),
    depth: spend(SKILL_LIMITS.depth, depth),
  }
}

/** One for the root, and one for each folder and file. */
export const githubRequests = (tree: FileTree): Budget =>
  spend(GITHUB_REQUESTS, 1 + foldersOf(tree).size + tree.files.size)
