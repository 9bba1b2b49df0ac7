import { wholeFile } from '../../core/diagnostic'
import { formatSize } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { joinPath } from '../paths'
import { MAX_HANDWRITTEN_BYTES, MAX_PACKAGE_TEXT, isScriptName } from '../scripts'
import { MAX_CHECKED_BYTES } from '../tree-file'
import { skillWith } from './examples'

export const notRead: Rule<FileTree> = {
  code: 'files/not-read',
  severity: 'info',
  unfinished: true,
  summary: 'A file is too large for a check to read',
  why: `A check does not read a file of more than ${formatSize(MAX_CHECKED_BYTES)}, which is more than Open-Science takes. Where such a file is packed for another host, it is searched for secrets before the archive is written. A script of more than ${formatSize(MAX_HANDWRITTEN_BYTES)} is searched for secrets, and for nothing else. So is whatever follows the first ${formatSize(MAX_PACKAGE_TEXT)} of a Skill's Markdown and scripts. This rule cannot be turned off.`,
  example: {
    bad: skillWith(undefined, { 'scripts/table.py': { repeat: 'rows.append(1)\n', times: 80_000 } }),
    good: skillWith(undefined, { 'scripts/table.py': 'rows = [1] * 80_000' }),
  },
  *check({ root, files }) {
    for (const [path, { size }] of files) {
      const message = whatWasSkipped(path, size)
      if (message) yield { at: wholeFile(joinPath(root, path)), message }
    }
  },
}

function whatWasSkipped(path: string, size: number): string | undefined {
  if (size > MAX_CHECKED_BYTES)
    return `${path} is larger than ${formatSize(MAX_CHECKED_BYTES)}, so this check did not search it for secrets. List it in .skillignore unless it must be shared.`
  if (size > MAX_HANDWRITTEN_BYTES && isScriptName(path))
    return `${path} is larger than ${formatSize(MAX_HANDWRITTEN_BYTES)}, so it was only searched for secrets. Move its data to a file of its own to have the code checked.`
  return undefined
}
