import type { RulePage } from '../../core/rule'
import { COUNT, skillSample } from './samples'

export const noSkill: RulePage = {
  code: 'archive/no-skill',
  severity: 'error',
  summary: 'An archive holds nothing to import',
  why: "Open-Science looks for a file named SKILL.md, or for a Specialist's two JSON files. It finds neither here.",
  example: { preview: 'packed', bad: { 'count/SKILL.md.txt': skillSample() }, good: COUNT },
}
