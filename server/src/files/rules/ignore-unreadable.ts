import { wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { NOTEPADS_IGNORE, SKILL_IGNORE } from '../own-names'
import { baseName } from '../paths'
import { skillWith } from './examples'
import { renameTo } from './rename-to'

export const ignoreUnreadable: Rule<FileTree> = {
  code: 'files/ignore-unreadable',
  severity: 'error',
  unfinished: true,
  summary: 'An ignore file cannot be read',
  why: 'Without it, Skillwright cannot tell which files are private, so it writes no archive. That holds too for a `.skillignore.txt`, which is how Notepad saves a `.skillignore`. This rule cannot be turned off.',
  example: {
    bad: skillWith(undefined, { '.gitignore': { linkTo: 'gone' } }),
    good: skillWith(undefined, { '.gitignore': 'data/' }),
  },
  *check({ unreadIgnores = [] }) {
    for (const { file, cause } of unreadIgnores) {
      const fixes = baseName(file) === NOTEPADS_IGNORE ? [renameTo(file, SKILL_IGNORE)] : []
      const remedy =
        fixes.length > 0
          ? `Rename it to ${SKILL_IGNORE}, or move its lines into that file and delete it.`
          : 'Mend it or remove it.'
      const message = `${baseName(file)} cannot be read, so Skillwright cannot tell which files to leave out: ${cause}. ${remedy}`
      yield { at: wholeFile(file), message, fixes }
    }
  },
}
