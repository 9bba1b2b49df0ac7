import { valueAt } from '../../json/json-file'
import { removeValue } from '../../syntax/json-edits'
import { textAt } from '../connector'
import { type ConnectorRule, REMOTE, exampleOf } from './subject'

export const unusedArgs: ConnectorRule = {
  code: 'connector/unused-args',
  severity: 'info',
  summary: 'A template for a remote server has "args"',
  why: 'Arguments go to a program that stdio starts. With another transport Open-Science accepts them and does nothing with them.',
  example: exampleOf({ ...REMOTE, args: ['--verbose'] }, REMOTE),
  *check({ value, document, isValid }) {
    if (!isValid || textAt(value, 'transport') === 'stdio' || valueAt(value, ['args', 0]) === undefined) return
    yield {
      at: document.source.at(document.keySpan(['args'])),
      message: 'No program is started for a remote server, so "args" will not be used.',
      fixes: [{ title: 'Remove "args"', safety: 'unsafe', edits: removeValue(document, ['args']) }],
    }
  },
}
