import { formatLimit, isExceeded } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { formatCount } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { SKILL_LIMITS } from '../budgets'
import { type SkillRule, forApp, includesApp } from '../subject'

export const tooManyFiles: SkillRule = {
  code: 'budget/file-count',
  severity: 'error',
  summary: 'The Skill has too many files',
  why: `Open-Science refuses a Skill with more than ${formatLimit(SKILL_LIMITS.files)} files, SKILL.md included.`,
  example: { bad: skillWith(undefined, { 'data/*.txt': { copies: 16_384 } }), good: skillWith() },
  *check({ budgets: { files }, document, hosts, placement }) {
    if (!isExceeded(files) || !includesApp(hosts) || placement === 'bundled') return
    const message = `This Skill has ${formatCount(files.used)} files, so Open-Science will refuse it. A Skill may have ${formatLimit(files)}. Put data files into one archive, or list them in .skillignore.`
    yield { at: wholeFile(document.source.file), hosts: forApp('error'), message }
  },
}
