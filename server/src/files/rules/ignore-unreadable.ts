import { wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { baseName } from '../paths'
import { skillWith } from './examples'

export const ignoreUnreadable: Rule<FileTree> = {
  code: 'files/ignore-unreadable',
  severity: 'error',
  unfinished: true,
  summary: 'An ignore file cannot be read',
  why: 'Without it, Skillwright cannot tell which files are private, so it writes no archive. This rule cannot be turned off.',
  example: {
    bad: skillWith(undefined, { '.gitignore': { linkTo: 'gone' } }),
    good: skillWith(undefined, { '.gitignore': 'data/' }),
  },
  *check({ unreadIgnores = [] }) {
    for (const { file, cause } of unreadIgnores) {
      const message = `${baseName(file)} cannot be read, so Skillwright cannot tell which files to leave out: ${cause}. Mend it or remove it.`
      yield { at: wholeFile(file), message }
    }
  },
}
