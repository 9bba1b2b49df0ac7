import type { RulePage } from '../../core/rule'
import { COUNT, skillSample } from './samples'

export const outOfReach: RulePage = {
  code: 'archive/out-of-reach',
  severity: 'error',
  summary: 'A Skill lies where Open-Science does not look',
  why: 'Open-Science looks for a SKILL.md at the top of an archive and under at most two folders, opens nested archives one level deep, and leaves out entries whose names start with a dot. It says nothing of what it misses. The ZIP download of a repository often has one folder too many.',
  example: { preview: 'packed', bad: { 'lab-main/skills/count/SKILL.md': skillSample() }, good: COUNT },
}
