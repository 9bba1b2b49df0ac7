import { pathLabel } from '../../json/json-file'
import { wordsOf } from '../command-line'
import { type Word, programOf, readsArgumentsAgain } from '../command-text'
import { textAt } from '../connector'
import { commandOf } from '../secrets/in-template'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

const FLAG_THEN_MORE = /^--?[A-Za-z][\w-]* +\S/
const WORDS_THEN_FLAG = /^(?:[\w@][\w@./:=-]* +){1,4}--?[A-Za-z]/
/** The value of such a flag is itself a command line, or a part of one. */
const TAKES_LINE = /^-(?:[ce]|.*(?:args?|arguments|opt(?:ion)?s?|flags|param(?:eter)?s|cmd|command))$/i

function holdsSeveral({ text, index, shell }: Word, before: string): boolean {
  if (shell || TAKES_LINE.test(before)) return false
  // Further on, such words may be a command that the server is to start.
  return FLAG_THEN_MORE.test(text) || ((index === 1 || /^(?:-y|--yes)$/.test(before)) && WORDS_THEN_FLAG.test(text))
}

export const joinedArguments: ConnectorRule = {
  code: 'connector/joined-arguments',
  severity: 'warning',
  summary: 'One item of "args" holds several arguments',
  why: 'No shell splits "args" at its spaces, so the program gets each item as one argument. The template imports, and most programs then stop at an option that they do not know.',
  example: exampleOf(
    { ...LOCAL, command: 'npx', args: ['-y lab-notes'] },
    { ...LOCAL, command: 'npx', args: ['-y', 'lab-notes'] },
  ),
  *check({ value, document }) {
    const { command, paths } = commandOf(value)
    const program = programOf(textAt(value, 'command') ?? '')
    if (textAt(value, 'transport') !== 'stdio' || readsArgumentsAgain(program)) return
    for (const word of command.words.slice(1)) {
      const path = paths[word.index]
      if (!path || !holdsSeveral(word, command.words[word.index - 1]?.text ?? '')) continue
      // A lone apostrophe is a part of a word, and a shell would drop it.
      const hasPairedQuotes = word.text.split("'").length % 2 === 1
      const items = (hasPairedQuotes ? wordsOf(word.text) : undefined)?.map((item) => JSON.stringify(item))
      const edits = items && [document.source.replace(document.valueSpan(path), items.join(', '))]
      yield {
        at: atValue(document, path),
        subject: pathLabel(path),
        message: `The program will get all of "${pathLabel(path)}" as one argument, spaces included, and will probably not start. Give each argument its own quotes.`,
        fixes: edits ? [{ title: 'Split into separate arguments', safety: 'unsafe', edits }] : [],
      }
    }
  },
}
