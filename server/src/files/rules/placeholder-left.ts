import { PLACEHOLDER } from '../../core/placeholder'
import type { Rule } from '../../core/rule'
import type { SourceText } from '../../core/source-text'
import { skillSaying, skillWith } from './examples'

export const placeholderLeft: Rule<{ document: { source: SourceText } }> = {
  code: 'advice/placeholder',
  severity: 'info',
  summary: 'A file still says REPLACE ME',
  why: `In a new package, ${PLACEHOLDER} marks where your own text goes. If you leave it, the agent reads it as part of the package.`,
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
