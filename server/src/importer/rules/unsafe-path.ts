import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const unsafePath: RulePage = {
  code: 'archive/unsafe-path',
  severity: 'error',
  summary: 'An entry has a path that could lead outside the package',
  why: 'A backslash, an absolute path, a drive letter or ".." gets the entry skipped and the Skill that holds it refused. In a Specialist\'s archive, these and a "." or empty segment get everything refused.',
  example: packedWith({ 'count/../../notes.txt': 'Notes\n' }, { 'count/notes.txt': 'Notes\n' }),
}
