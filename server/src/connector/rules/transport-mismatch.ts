import type { Fix } from '../../core/diagnostic'
import { pathLabel, valueAt } from '../../json/json-file'
import { removeValue, setValue } from '../../syntax/json-edits'
import { REFUSED, isMismatch, isMisnamed } from '../advice'
import { type ConnectorRule, LOCAL, REMOTE, atValue, exampleOf } from './subject'

const REMOTE_FIELDS = ['url', 'oauth', 'required_secrets.headers']
const LOCAL_FIELDS = ['command', 'required_secrets.environment']

export const transportMismatch: ConnectorRule = {
  code: 'connector/transport-mismatch',
  severity: 'error',
  summary: 'The fields of a template do not fit its transport',
  why: 'stdio starts a program: it needs "command", and takes its secrets from the environment. streamable_http and sse call a "url", with headers or OAuth. Open-Science refuses a mixture.',
  example: exampleOf({ ...LOCAL, url: REMOTE.url }, LOCAL),
  *check({ value, document, faults }) {
    const transport = String(valueAt(value, ['transport']))
    const isLocal = transport === 'stdio'
    const [needed, other] = isLocal ? ['command', 'url'] : ['url', 'command']
    const isIncomplete = valueAt(value, [needed]) === undefined
    const isOtherKind = isIncomplete && valueAt(value, [other]) !== undefined

    for (const fault of faults.filter(isMismatch)) {
      const { path, kind } = fault
      const label = pathLabel(path)
      if (kind === 'missing-key') {
        if (label !== needed || isOtherKind || isMisnamed(fault, document)) continue
        const what = isLocal ? 'the program to start' : 'the address of the server'
        const message = `The ${transport} transport needs "${needed}", ${what}. Without it, ${REFUSED}.`
        yield { at: atValue(document, ['transport']), subject: label, message }
      } else if ((isLocal ? REMOTE_FIELDS : LOCAL_FIELDS).includes(label) && (!isOtherKind || label === other)) {
        const meant = isLocal ? 'streamable_http' : 'stdio'
        const fix: Fix = isOtherKind
          ? {
              title: `Change the transport to "${meant}"`,
              safety: 'unsafe',
              edits: setValue(document, ['transport'], meant),
            }
          : { title: `Remove "${label}"`, safety: 'unsafe', edits: removeValue(document, path) }
        const remedy = isOtherKind
          ? `Change the transport, or give a "${needed}" instead.`
          : path.length > 1
            ? `Its secrets go in required_secrets.${isLocal ? 'environment' : 'headers'}.`
            : 'Remove it.'
        yield {
          at: document.source.at(document.keySpan(path)),
          subject: label,
          message: `The ${transport} transport takes no "${label}", so ${REFUSED}. ${remedy}`,
          fixes: [fix],
        }
      }
    }
  },
}
