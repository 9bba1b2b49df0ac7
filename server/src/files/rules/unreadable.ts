import { wholeFile } from '../../core/diagnostic'
import { causeOf } from '../../core/errors'
import { formatCount } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import type { FileTree, TreeFault } from '../file-tree'
import { joinPath } from '../paths'
import { MAX_IGNORED_ENTRIES, MAX_WALKED_ENTRIES } from '../select-files'
import { MAX_CHECKED_BYTES } from '../tree-file'
import { skillWith } from './examples'

type MessagesByKind = Partial<Record<TreeFault['kind'], string>>

export const unreadable: Rule<FileTree> = {
  code: 'files/unreadable',
  severity: 'error',
  summary: 'A file or folder of the package cannot be read',
  why: `It can be neither checked nor packed. The cause may be its permissions, a link that leads nowhere or in a circle, or a package with more than ${formatCount(MAX_WALKED_ENTRIES)} files and folders in all. Skillwright stops there, and says so even if this rule is off.`,
  example: { bad: skillWith(undefined, { 'notes.txt': { linkTo: 'gone.txt' } }), good: skillWith() },
  *check({ root, faults, files }) {
    for (const { path, kind, detail } of faults) {
      const messages: MessagesByKind = {
        'link-broken': `${path} is a link to something that does not exist. Remove it, or point it at a file of the package.`,
        'link-loop': `${path} is a link that leads in a loop, so it cannot be packed. Remove it.`,
        unreadable: `${path} cannot be read: ${detail}. Mend that, or list it in .skillignore.`,
      }
      const message = messages[kind]
      if (message) yield { at: wholeFile(joinPath(root, path)), message }
    }
    for (const [path, file] of files) {
      try {
        // The scan reads every file, once, and keeps its result.
        if (file.size <= MAX_CHECKED_BYTES) file.secrets()
      } catch (error) {
        yield {
          at: wholeFile(joinPath(root, path)),
          message: `${path} cannot be read: ${causeOf(error)}. Mend that, or list it in .skillignore.`,
        }
      }
    }
  },
}

const AT_LIMIT: MessagesByKind = {
  'too-many': `This folder has more than ${formatCount(MAX_WALKED_ENTRIES)} entries, and the rest were not looked at. List data folders in .skillignore.`,
  'too-many-ignored': `A "!" line in .skillignore may match inside ignored folders that hold more than ${formatCount(MAX_IGNORED_ENTRIES)} entries, and the rest were not looked at. Give that line its whole path, as in "!/assets/map.png".`,
}

/** The part of `files/unreadable` that runs even where that rule is off. */
export const notAllListed: Rule<FileTree> = {
  ...unreadable,
  unfinished: true,
  *check({ root, faults }) {
    for (const { path, kind } of faults) {
      const message = AT_LIMIT[kind]
      if (message) yield { at: wholeFile(joinPath(root, path)), message }
    }
  },
}
