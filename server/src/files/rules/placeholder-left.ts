import { PLACEHOLDER } from '../../core/placeholder'
import type { Rule } from '../../core/rule'
import type { SourceText } from '../../core/source-text'
import { skillSaying, skillWith } from './examples'

export const placeholderLeft: Rule<{ document: { source: SourceText } }> = {
  code: 'advice/placeholder',
  severity: 'info',
  summary: "A scaffold's placeholder is still there",
  why: `New files mark what is yours to write with ${PLACEHOLDER}. The agent would take it as written.`,
  example: { bad: skillSaying(`${PLACEHOLDER} with the first step.`), good: skillWith() },
  *check({ document: { source } }) {
    for (
      let start = source.text.indexOf(PLACEHOLDER);
      start >= 0;
      start = source.text.indexOf(PLACEHOLDER, start + 1)
    ) {
      const at = source.at({ start, end: start + PLACEHOLDER.length })
      yield { at, message: 'This placeholder is still here. Write your own text in its place.' }
    }
  },
}
