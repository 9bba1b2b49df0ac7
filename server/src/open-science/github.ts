import { type Budget, spend } from '../core/budget'
import { type FileTree, foldersOf } from '../files/file-tree'
import { LIMITS } from './release'

/** An import from GitHub makes one request for the root, and one for each folder and file. */
export const githubRequests = (tree: FileTree): Budget =>
  spend(LIMITS.skill.githubRequests, 1 + foldersOf(tree).size + tree.files.size)
