import { wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { joinPath } from '../paths'
import { skillWith } from './examples'
import { leaveOut } from './leave-out'

export const linkLeftOut: Rule<FileTree> = {
  code: 'files/link-left-out',
  severity: 'error',
  summary: 'A symbolic link leads to a file that is left out',
  why: 'A link is stored as a copy, so it would ship the content of a file such as `.env` under another name.',
  example: {
    bad: skillWith(undefined, { '.env': 'RETRIES=3', 'config.txt': { linkTo: '.env' } }),
    good: skillWith(undefined, { '.env': 'RETRIES=3', 'config.txt': 'RETRIES=3' }),
  },
  *check(tree) {
    for (const { path, kind, detail } of tree.faults) {
      if (kind !== 'link-left-out') continue
      const message = `${path} is a link to ${detail}, which is left out of the package, so it cannot be packed. Replace the link with a copy, or list it in .skillignore.`
      yield { at: wholeFile(joinPath(tree.root, path)), message, fixes: leaveOut(tree, path) }
    }
  },
}
