import { pathLabel, valueAt } from '../../json/json-file'
import type { JsonPath } from '../../syntax/json'
import { removeValue } from '../../syntax/json-edits'
import { REFUSED, isMismatch, isMisnamed } from '../advice'
import { type ConnectorRule, REMOTE, exampleOf } from './subject'

const CLIENT_ID = ['oauth', 'client_id']
const CLIENT_SECRET = ['required_secrets', 'oauth_client_secret']

/** For each field that the schema may require or forbid, the other fields that cause that. */
const CAUSES: Record<string, JsonPath[]> = {
  oauth: [CLIENT_SECRET],
  'oauth.client_id': [['oauth', 'redirect_uri'], CLIENT_SECRET],
  'oauth.authorization_server_url': [CLIENT_ID],
  'oauth.client_metadata_url': [CLIENT_ID],
  'required_secrets.headers': [['oauth']],
}

export const oauthMismatch: ConnectorRule = {
  code: 'connector/oauth-mismatch',
  severity: 'error',
  summary: 'The OAuth fields of a template do not go together',
  why: 'OAuth settings may have a "client_metadata_url" or a "client_id", but not both. A "client_id" needs an "authorization_server_url". A "redirect_uri" or a client secret needs a "client_id". A template with OAuth cannot also list secret headers. Open-Science refuses any other combination.',
  example: exampleOf(
    { ...REMOTE, oauth: { client_id: 'notes' } },
    { ...REMOTE, oauth: { client_id: 'notes', authorization_server_url: 'https://auth.example' } },
  ),
  *check({ value, document, faults }) {
    const isLocal = valueAt(value, ['transport']) === 'stdio'
    // On stdio all of OAuth has to go, which is one fault of the transport.
    if (isLocal && valueAt(value, ['oauth']) !== undefined) return
    for (const fault of faults.filter(isMismatch)) {
      const label = pathLabel(fault.path)
      const isMissing = fault.kind === 'missing-key'
      if (isMissing && isMisnamed(fault, document)) continue
      for (const cause of CAUSES[label]?.filter((path) => valueAt(value, path) !== undefined) ?? []) {
        const [path, partner] = isMissing
          ? [cause, label === 'oauth' ? 'oauth.client_id' : label]
          : [fault.path, pathLabel(cause)]
        const subject = pathLabel(path)
        yield {
          at: document.source.at(document.keySpan(path)),
          subject,
          message: isMissing
            ? `"${subject}" needs "${partner}". Without it, ${REFUSED}.`
            : `"${subject}" cannot go with "${partner}", so ${REFUSED}. Keep one of them.`,
          fixes: (isMissing ? [path] : [path, cause]).map((removed) => ({
            title: `Remove "${pathLabel(removed)}"`,
            safety: 'manual',
            edits: removeValue(document, removed),
          })),
        }
      }
    }
  },
}
