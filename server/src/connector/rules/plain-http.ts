import { pathLabel } from '../../json/json-file'
import { setValue } from '../../syntax/json-edits'
import { addressesIn, isLoopback } from '../addresses'
import { type ConnectorRule, REMOTE, atValue, exampleOf } from './subject'

export const plainHttp: ConnectorRule = {
  code: 'connector/plain-http',
  severity: 'warning',
  summary: 'An address on another computer uses plain http',
  why: 'Secrets and data would travel unencrypted. The template imports, but newer releases of Open-Science ask for another address before they add the Connector.',
  example: exampleOf({ ...REMOTE, url: 'http://notes.example/mcp' }, REMOTE),
  *check({ value, document }) {
    for (const { path, text, url, fault } of addressesIn(value)) {
      if (fault || url?.protocol !== 'http:' || isLoopback(url)) continue
      yield {
        at: atValue(document, path),
        subject: pathLabel(path),
        message:
          'Plain http is not encrypted, so Open-Science will import this but may ask for another address. Use https.',
        fixes: [
          { title: 'Use https', safety: 'unsafe', edits: setValue(document, path, text.replace(/^http/i, 'https')) },
        ],
      }
    }
  },
}
