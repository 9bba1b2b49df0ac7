import { skillSaying } from '../../files/rules/examples'
import { brokenMentions, placeOfMention, pointTo } from '../broken-mentions'
import type { SkillRule } from '../subject'

export const pathBackslashes: SkillRule = {
  code: 'path/backslashes',
  severity: 'warning',
  summary: 'A path is written with backslashes',
  why: 'Only Windows reads a backslash as a separator. A forward slash works everywhere.',
  example: {
    bad: skillSaying('Run `scripts\\run.py` first.', { 'scripts/run.py': 'print(1)' }),
    good: skillSaying('Run `scripts/run.py` first.', { 'scripts/run.py': 'print(1)' }),
  },
  *check({ tree }) {
    for (const mention of brokenMentions(tree, 'backslashes')) {
      const message = `A path with backslashes works only on Windows. Write ${mention.target} with forward slashes.`
      yield {
        at: placeOfMention(mention),
        subject: mention.target,
        message,
        fixes: [pointTo(mention, mention.target, 'safe')],
      }
    }
  },
}
