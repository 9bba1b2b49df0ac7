import { quote } from '../../core/phrases'
import { parentOf, relativePath } from '../../files/paths'
import { textAt } from '../connector'
import { type ConnectorRule, LOCAL, REMOTE, atValue, sample } from './subject'

export const nameRepeated: ConnectorRule = {
  code: 'connector/name-repeated',
  severity: 'warning',
  summary: 'Two templates have the same name',
  why: 'Each imports alone, but Open-Science refuses a template whose name is already installed, and a Specialist cannot say which it means.',
  example: {
    bad: { 'local.json': sample(LOCAL), 'remote.json': sample(REMOTE) },
    good: { 'local.json': sample(LOCAL), 'remote.json': sample({ ...REMOTE, name: 'shared-notes' }) },
  },
  *check({ value, document, context }) {
    const { file } = document.source
    const name = textAt(value, 'name')
    const other = name === null ? undefined : context.catalog.named('connector', name).find(({ path }) => path !== file)
    if (!other) return
    yield {
      at: atValue(document, ['name']),
      subject: other.name,
      message: `${relativePath(parentOf(file), other.path)} also has the name ${quote(other.name)}. Open-Science will refuse whichever is imported second. Rename one.`,
    }
  },
}
