import type { CheckContext, CheckResult, Identity } from '../core/package'
import type { FileTree } from './file-tree'

/** What each format gives the workspace. Names come first, since a check needs those of the other packages. */
export interface LoadedPackage {
  tree: FileTree
  identities: Identity[]
  check(context: CheckContext): CheckResult
}
