import { PLACEHOLDER, placeholdersIn } from '../../core/placeholder'
import { skillSaying, skillWith } from '../../files/rules/examples'
import type { SkillRule } from '../subject'

export const placeholderLeft: SkillRule = {
  code: 'advice/placeholder',
  severity: 'info',
  summary: "A scaffold's placeholder is still there",
  why: `New files mark what is yours to write with ${PLACEHOLDER}. The agent would take it as written.`,
  example: { bad: skillSaying(`${PLACEHOLDER} with the first step.`), good: skillWith() },
  *check({ document: { source } }) {
    yield* placeholdersIn(source)
  },
}
