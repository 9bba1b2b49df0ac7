import { formatLimit } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { formatCount } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { causesOf } from '../../open-science/cause'
import { LIMITS } from '../../open-science/release'
import { type SkillRule, forModelled } from '../subject'

export const tooManyFiles: SkillRule = {
  code: 'budget/file-count',
  severity: 'error',
  summary: 'The Skill has too many files',
  why: `Open-Science refuses a Skill with more than ${formatLimit(LIMITS.skill.files)} files, SKILL.md included. Where an archive as a whole has too many, the fault is \`archive/over-budget\`.`,
  example: { bad: skillWith(undefined, { 'data/*.txt': { copies: 16_384 } }), good: skillWith() },
  *check({ verdict, hosts }) {
    const [cause] = causesOf(verdict.causes, 'too-many-files')
    const concerned = forModelled(hosts, 'error')
    if (!cause || !concerned) return
    const message = `This Skill has ${formatCount(cause.budget.used)} files, so Open-Science will refuse it. The limit is ${formatLimit(cause.budget)}. Put data files into one archive, or list them in .skillignore.`
    yield { at: wholeFile(cause.path), hosts: concerned, message }
  },
}
