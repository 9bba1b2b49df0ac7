import { skillSaying } from '../../files/rules/examples'
import { brokenMentions, placeOfMention, pointTo } from '../broken-mentions'
import type { SkillRule } from '../subject'

export const pathWrongCase: SkillRule = {
  code: 'path/wrong-case',
  severity: 'warning',
  summary: "A path differs from the file's name in letter case",
  why: 'Windows and macOS find the file all the same, so the fault shows only on Linux.',
  example: {
    bad: skillSaying('See [the guide](references/Guide.md).', { 'references/guide.md': 'Units.' }),
    good: skillSaying('See [the guide](references/guide.md).', { 'references/guide.md': 'Units.' }),
  },
  *check({ tree }) {
    for (const mention of brokenMentions(tree, 'wrong-case')) {
      const message = `The file is ${mention.target}, in another letter case, so on Linux the agent will not find it. Spell it as the file does.`
      yield {
        at: placeOfMention(mention),
        subject: mention.target,
        message,
        fixes: [pointTo(mention, mention.target, 'safe')],
      }
    }
  },
}
