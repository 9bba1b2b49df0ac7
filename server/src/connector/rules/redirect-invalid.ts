import { setValue } from '../../syntax/json-edits'
import { addressesIn, isLoopback } from '../addresses'
import { REFUSED } from '../advice'
import { type ConnectorRule, REMOTE, atValue, exampleOf } from './subject'

const redirectingTo = (uri: string): object => ({
  ...REMOTE,
  oauth: { authorization_server_url: 'https://auth.example', client_id: 'notes', redirect_uri: uri },
})

export const redirectInvalid: ConnectorRule = {
  code: 'connector/redirect-invalid',
  severity: 'error',
  summary: 'An OAuth redirect does not lead to http://127.0.0.1',
  why: 'After you sign in, the browser returns to Open-Science at `redirect_uri`. That address must start with `http://127.0.0.1`, and even `localhost` is refused. Register the same address with the service that you sign in to.',
  example: exampleOf(redirectingTo('http://localhost:8123/back'), redirectingTo('http://127.0.0.1:8123/back')),
  *check({ value, document }) {
    for (const { path, url, fault } of addressesIn(value)) {
      if (fault !== 'redirect') continue
      const meant =
        url && isLoopback(url) && `http://127.0.0.1${url.port && `:${url.port}`}${url.pathname}${url.search}`
      const title = url?.hash ? 'Use http://127.0.0.1, without the fragment' : 'Use http://127.0.0.1'
      yield {
        at: atValue(document, path),
        message: `"redirect_uri" must be on http://127.0.0.1, with any port and path but no #fragment, or ${REFUSED}.${url?.hostname === 'localhost' ? ' It does not take localhost.' : ''}`,
        fixes: meant ? [{ title, safety: 'unsafe', edits: setValue(document, path, meant) }] : [],
      }
    }
  },
}
