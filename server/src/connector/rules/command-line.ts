import type { Edit } from '../../core/diagnostic'
import { valueAt } from '../../json/json-file'
import { setValue } from '../../syntax/json-edits'
import { splitCommand } from '../command-line'
import { textAt } from '../connector'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

export const commandLine: ConnectorRule = {
  code: 'connector/command-line',
  severity: 'warning',
  summary: '"command" holds a whole command line',
  why: 'No shell reads "command", so all of it is taken for the name of one program. The template imports, and the server never starts.',
  example: exampleOf(
    { ...LOCAL, command: 'uvx lab-notes --root notes' },
    { ...LOCAL, command: 'uvx', args: ['lab-notes', '--root', 'notes'] },
  ),
  *check({ value, document }) {
    const split = splitCommand(textAt(value, 'command') ?? '')
    if (!split || textAt(value, 'transport') !== 'stdio') return
    const rest = valueAt(value, ['args']) ?? []
    const edits: Edit[] | undefined =
      split.args && Array.isArray(rest)
        ? [
            ...setValue(document, ['command'], split.command),
            ...setValue(document, ['args'], [...split.args, ...(rest as unknown[])]),
          ]
        : undefined
    const remedy = split.args
      ? 'Keep the program here, and put its arguments in "args".'
      : 'It needs a shell, so put the line in a script, and name that script here.'
    yield {
      at: atValue(document, ['command']),
      message: `This whole command line will be taken for the name of one program, and the server will not start. ${remedy}`,
      fixes: edits ? [{ title: 'Split into "command" and "args"', safety: 'unsafe', edits }] : [],
    }
  },
}
