import { wholeFile } from '../../core/diagnostic'
import { formatSize } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { joinPath } from '../paths'
import { MAX_CHECKED_BYTES } from '../tree-file'

export const notRead: Rule<FileTree> = {
  code: 'files/not-read',
  severity: 'info',
  unfinished: true,
  summary: 'A file is too large for a check to read',
  why: `A check does not read a file of more than ${formatSize(MAX_CHECKED_BYTES)}, which is more than Open-Science takes. Where such a file is packed for another host, it is searched for secrets before the archive is written. This rule cannot be turned off.`,
  *check({ root, files }) {
    for (const [path, { size }] of files) {
      if (size <= MAX_CHECKED_BYTES) continue
      const message = `${path} is larger than ${formatSize(MAX_CHECKED_BYTES)}, so this check did not search it for secrets. List it in .skillignore unless it must be shared.`
      yield { at: wholeFile(joinPath(root, path)), message }
    }
  },
}
