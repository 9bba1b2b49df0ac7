import { quote } from '../../core/phrases'
import { mainFlag } from '../../script/command'
import { declaredAt, scriptUsesOf } from '../script-uses'
import type { SkillRule } from '../subject'
import { fixesAmong, listSome, standsForAny } from '../wrong-word'
import { skillRunning } from './script-examples'

const FORMAT = 'parser.add_argument("--format", choices=["csv", "json"])'

export const scriptInvalidChoice: SkillRule = {
  code: 'script/invalid-choice',
  severity: 'warning',
  summary: 'The text passes a value that is not among the choices of the script',
  why: 'The script refuses the value and stops. The choices are read from `choices=` or `click.Choice`, where the script spells them out. A placeholder such as `<format>` or `FORMAT` draws nothing.',
  example: { bad: skillRunning('--format CSV', FORMAT), good: skillRunning('--format csv', FORMAT) },
  *check(subject) {
    for (const { source, script, arguments: words } of scriptUsesOf(subject)) {
      for (const word of words) {
        if (word.role !== 'value' || !word.command.isComplete) continue
        const { parameter, text } = word
        const choices = parameter.choices()
        if (!choices || choices.accepts(text) || standsForAny(text, parameter.name, choices.values)) continue
        const name = mainFlag(parameter) || `its argument "${parameter.name}"`
        yield {
          at: source.at(word),
          subject: `${script} ${mainFlag(parameter) || parameter.name} ${text}`,
          message: `${script} does not take ${quote(text)} for ${name}, so this command will fail. It takes ${listSome(choices.values, 'or')}.`,
          fixes: fixesAmong(source, word, choices.values),
          related:
            parameter.declaration &&
            declaredAt(subject.tree, script, parameter.declaration, 'The choices are declared here.'),
        }
      }
    }
  },
}
