import { wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { joinPath } from '../paths'
import { skillWith } from './examples'

export const linkOutside: Rule<FileTree> = {
  code: 'files/link-outside',
  severity: 'error',
  summary: 'A symbolic link leads out of the package',
  why: 'Following it could ship a private file, and an archive cannot hold the link itself. A link to something inside the package is stored as a copy.',
  example: {
    bad: { ...skillWith(undefined, { 'notes.txt': { linkTo: '../private.txt' } }), 'private.txt': 'Private.' },
    good: skillWith(undefined, { 'notes.txt': { linkTo: 'SKILL.md' } }),
  },
  *check({ root, faults }) {
    for (const { path, kind } of faults) {
      if (kind !== 'link-outside') continue
      const message = `${path} is a link to something outside the package, so it cannot be packed. Copy its target in, or list it in .skillignore.`
      yield { at: wholeFile(joinPath(root, path)), message }
    }
  },
}
