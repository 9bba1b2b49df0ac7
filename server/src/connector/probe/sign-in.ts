import { discoverOAuthProtectedResourceMetadata, extractWWWAuthenticateParams } from '@modelcontextprotocol/client'
import { listOf } from '../../core/phrases'
import { parseUrl } from '../addresses'
import type { Template } from '../template'
import type { ProbeResult } from './result'
import type { Redact } from './secrets'

const sameServer = (a: string, b: string): boolean =>
  (parseUrl(a)?.href ?? a).replace(/\/$/, '') === (parseUrl(b)?.href ?? b).replace(/\/$/, '')

/** What a 401 means. `get` sends no secret, and only the server's own origin is asked. */
export async function explainChallenge(
  { oauth, required_secrets }: Template,
  { url, response, get, redact }: { url: URL; response: Response; get: typeof fetch; redact: Redact },
): Promise<Partial<ProbeResult>> {
  const headers = required_secrets?.headers ?? []
  if (headers.length > 0) {
    const message = `The server answered 401 Unauthorized: it did not accept ${listOf(headers)}. Check the value, and whether it needs "Bearer " in front.`
    return { reason: 'unauthorized', message }
  }
  const named = extractWWWAuthenticateParams(response).resourceMetadataUrl
  const resourceMetadataUrl = named?.origin === url.origin ? named : undefined
  const metadata = await discoverOAuthProtectedResourceMetadata(url, { resourceMetadataUrl }, get).catch(
    () => undefined,
  )
  if (!metadata && !named && !oauth) {
    const message =
      'The server answered 401 Unauthorized, and advertises no OAuth. Name the header that it wants in required_secrets.headers.'
    return { reason: 'unauthorized', message }
  }

  const advertised = metadata?.authorization_servers ?? []
  const authorizationServers = advertised.map(redact)
  const expected = oauth?.authorization_server_url
  const reached = 'The server is reachable, and needs an OAuth sign-in'
  const at = listOf(authorizationServers, 'or')
  const isMatch = expected !== undefined && advertised.some((server) => sameServer(server, expected))
  if (expected !== undefined && advertised.length > 0 && !isMatch) {
    const message = `${reached}. It advertises the authorization server ${at}, but the template names ${redact(expected)}.`
    return { reason: 'other-authorization-server', message, authorizationServers }
  }
  const warnings = [
    ...(oauth ? [] : ['The template has no "oauth", so nobody will be asked to sign in. Add "oauth": {}.']),
    ...(advertised.length > 0
      ? []
      : [
          "The server advertises no authorization server at its own origin, so there is none to compare with the template's.",
        ]),
  ]
  const message = `${reached}${at && ` at ${at}`}${isMatch ? ', which matches the template' : ''}. It lists its tools only after that.`
  return { status: 'needs-sign-in', reason: undefined, message, authorizationServers, warnings }
}
