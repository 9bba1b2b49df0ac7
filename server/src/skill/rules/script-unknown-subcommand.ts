import { quote } from '../../core/phrases'
import { declaredAt, scriptUsesOf } from '../script-uses'
import type { SkillRule } from '../subject'
import { fixesAmong, listSome, standsForAny } from '../wrong-word'
import { skillRunning } from './script-examples'

const SUMMARY = 'parser.add_subparsers().add_parser("summary")'

export const scriptUnknownSubcommand: SkillRule = {
  code: 'script/unknown-subcommand',
  severity: 'warning',
  summary: 'The text calls a subcommand that the script does not have',
  why: 'The script refuses the call and stops. The subcommands and their aliases are read from `add_parser`, or from the commands of a `click` group.',
  example: { bad: skillRunning('sumary', SUMMARY), good: skillRunning('summary', SUMMARY) },
  *check(subject) {
    for (const { source, script, arguments: words } of scriptUsesOf(subject)) {
      for (const word of words) {
        if (word.role !== 'subcommand' || word.subcommand || !word.command.isComplete) continue
        const { command, text } = word
        const names = command.subcommands.flatMap(({ names }) => names.slice(0, 1))
        if (standsForAny(text, 'command', names)) continue
        const called = [script, ...command.names.slice(0, command === words[0]?.command ? 0 : 1)].join(' ')
        yield {
          at: source.at(word),
          subject: `${script} ${text}`,
          message: `${called} has no subcommand ${quote(text)}, so this command will fail. It has ${listSome(names)}.`,
          fixes: fixesAmong(source, word, names),
          related: declaredAt(
            subject.tree,
            script,
            command.subcommands[0]?.declaration ?? command.declaration,
            'The first subcommand is declared here.',
          ),
        }
      }
    }
  },
}
