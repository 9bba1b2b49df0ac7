import { quote } from '../../core/phrases'
import { mainFlag } from '../../script/command'
import { declaredAt, scriptUsesOf } from '../script-uses'
import type { SkillRule } from '../subject'
import { fixesAmong, listSome, standsForAny } from '../wrong-word'
import { skillRunning } from './script-examples'

const FORMAT = 'parser.add_argument("--format", choices=["csv", "json"])'

const NO_BREAK_SPACE = '\u00A0'

/** What a word processor does to a command, and a reader hardly sees. */
function causeOf(value: string): string | undefined {
  if (value.includes(NO_BREAK_SPACE)) return 'A no-break space does not separate words, so type a plain one.'
  return /^[“‘]/.test(value) ? 'Curly quotes become a part of the value, so type straight ones.' : undefined
}

export const scriptInvalidChoice: SkillRule = {
  code: 'script/invalid-choice',
  severity: 'warning',
  summary: 'The text passes a value that is not among the choices of the script',
  why: 'The script refuses the value and stops. The choices are read from `choices=` or `click.Choice`, where the script spells them out. A placeholder such as `<format>` or `FORMAT` is not reported.',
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
          message: `${script} does not take ${quote(text)} for ${name}, so this command will fail. ${causeOf(text) ?? `It takes ${listSome(choices.values, 'or')}.`}`,
          fixes: text.includes(NO_BREAK_SPACE) ? [] : fixesAmong(source, word, choices.values),
          related:
            parameter.declaration &&
            declaredAt(subject.tree, script, parameter.declaration, 'The choices are declared here.'),
        }
      }
    }
  },
}
