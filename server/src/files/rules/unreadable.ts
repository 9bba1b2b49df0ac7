import { wholeFile } from '../../core/diagnostic'
import { causeOf } from '../../core/errors'
import { formatCount } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { joinPath } from '../paths'
import { MAX_WALKED_ENTRIES } from '../select-files'
import { skillWith } from './examples'

export const unreadable: Rule<FileTree> = {
  code: 'files/unreadable',
  severity: 'error',
  summary: 'A file or folder of the package cannot be read',
  why: `It can be neither checked nor packed. The cause may be its permissions, a link that leads nowhere or in a circle, or a folder with more than ${formatCount(MAX_WALKED_ENTRIES)} entries, where Skillwright stops.`,
  example: { bad: skillWith(undefined, { 'notes.txt': { linkTo: 'gone.txt' } }), good: skillWith() },
  *check({ root, faults, files }) {
    for (const { path, kind, detail } of faults) {
      if (kind === 'link-outside') continue
      const message = {
        'link-broken': `${path} is a link to something that does not exist. Remove it, or point it at a file of the package.`,
        'link-loop': `${path} is a link that leads in a loop, so it cannot be packed. Remove it.`,
        unreadable: `${path} cannot be read: ${detail}. Mend that, or list it in .skillignore.`,
        'too-many': `This folder has more than ${formatCount(MAX_WALKED_ENTRIES)} entries, and the rest were not looked at. List data folders in .skillignore.`,
      }[kind]
      yield { at: wholeFile(joinPath(root, path)), message }
    }
    for (const [path, file] of files) {
      try {
        // The scan reads every file, once, and keeps its result.
        file.secrets()
      } catch (error) {
        yield {
          at: wholeFile(joinPath(root, path)),
          message: `${path} cannot be read: ${causeOf(error)}. Mend that, or list it in .skillignore.`,
        }
      }
    }
  },
}
