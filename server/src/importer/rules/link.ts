import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const link: RulePage = {
  code: 'archive/link',
  severity: 'warning',
  summary: 'An entry is a symbolic link',
  why: "In a Skill, Open-Science installs a link as a small text file that holds the path of its target. It refuses a Specialist's archive that has one.",
  example: packedWith({ 'count/notes.md': { linkTo: '../notes.md' } }, { 'count/notes.md': 'Notes\n' }),
}
