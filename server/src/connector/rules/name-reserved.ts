import { setValue } from '../../syntax/json-edits'
import { REFUSED } from '../advice'
import { textAt } from '../connector'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

export const nameReserved: ConnectorRule = {
  code: 'connector/name-reserved',
  severity: 'error',
  summary: 'A template has the name of a built-in Connector',
  why: 'Open-Science renames a Skill whose name is taken, but refuses a Connector.',
  example: exampleOf({ ...LOCAL, name: 'pubmed' }, { ...LOCAL, name: 'pubmed-custom' }),
  *check({ value, document, context }) {
    const name = textAt(value, 'name')
    if (name === null || !context.builtIns.connectors.has(name)) return
    const free = `${name}-custom`
    const safety = context.catalog.named('connector', free).length > 0 ? 'manual' : 'unsafe'
    yield {
      at: atValue(document, ['name']),
      subject: name,
      message: `"${name}" is the name of a built-in Connector, so ${REFUSED}. Choose another.`,
      fixes: [{ title: `Change to "${free}"`, safety, edits: setValue(document, ['name'], free) }],
    }
  },
}
