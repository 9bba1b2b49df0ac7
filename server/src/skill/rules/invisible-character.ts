import { quote } from '../../core/phrases'
import { skillSaying } from '../../files/rules/examples'
import { invisibleRuns, spellRun } from '../../syntax/invisible'
import { markdownOf } from '../skill-texts'
import type { SkillRule } from '../subject'

export const invisibleCharacter: SkillRule = {
  code: 'skill/invisible-character',
  severity: 'warning',
  summary: 'The text holds characters that change or hide what a reader sees',
  why: 'Some invisible characters reverse the order in which text is shown, and others spell words that only the agent can read. Both can arrive with pasted text. The joiners in emoji and in scripts such as Persian are fine.',
  example: { bad: skillSaying('Report each \u202Epag.'), good: skillSaying('Report each gap.') },
  *check({ tree }) {
    for (const { source } of markdownOf(tree)) {
      for (const run of invisibleRuns(source.text)) {
        if (run.kind === 'zero-width') continue
        const spelt = quote(spellRun(source.slice(run)))
        const problem =
          run.kind === 'tag'
            ? `There are invisible characters here (${spelt}). The agent reads them, and a person does not see them.`
            : `An invisible character here (${spelt}) reorders the text, so a person and the agent read different things.`
        yield {
          at: source.at(run),
          subject: run.kind,
          message: `${problem} Remove ${run.kind === 'tag' ? 'them' : 'it'}.`,
          fixes: [{ title: 'Remove the invisible characters', safety: 'unsafe', edits: [source.replace(run, '')] }],
        }
      }
    }
  },
}
