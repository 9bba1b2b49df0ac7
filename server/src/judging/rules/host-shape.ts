import type { RulePage } from '../../core/rule'
import { COUNT, skillSample } from './samples'

export const hostShape: RulePage = {
  code: 'archive/host-shape',
  severity: 'error',
  summary: 'An archive has a layout or size that a chosen host does not take',
  why: 'An upload to Claude takes one Skill, in its folder, with no second folder beside it and no link, under 30 MB unpacked. Gemini CLI installs an archive only if its name ends in .skill, with SKILL.md at the top or under one folder. The package command keeps to these when the host is a target.',
  example: { preview: 'packed', targets: ['claude-upload'], bad: { 'SKILL.md': skillSample() }, good: COUNT },
}
