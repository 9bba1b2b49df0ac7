import type { Fix } from '../../core/diagnostic'
import type { FileTree } from '../file-tree'
import { patternFor } from '../ignore-file'
import { SKILL_IGNORE } from '../own-names'
import { joinPath } from '../paths'

/** The fix that lists a file in the package's `.skillignore`, where there is a folder to write it in. */
export function leaveOut({ root, onDisk }: FileTree, path: string): Fix[] {
  const action = { kind: 'appendLine', file: joinPath(root, SKILL_IGNORE), line: patternFor(path) } as const
  return onDisk ? [{ title: `Leave ${path} out of the package`, safety: 'manual', action }] : []
}
