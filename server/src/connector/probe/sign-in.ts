import { listOf } from '../../core/phrases'
import { parseUrl } from '../addresses'
import type { Template } from '../template'
import {
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
} from './mcp-library'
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
    const message = `The server answered 401 Unauthorized: it did not accept ${listOf(headers)}.`
    return { reason: 'unauthorized', message, advice: 'Check the value, and whether it needs "Bearer " in front.' }
  }
  const named = extractWWWAuthenticateParams(response).resourceMetadataUrl
  const found = await authorizationServersOf(url, named?.origin === url.origin ? named : undefined, get)
  if (!found && !named && !oauth) {
    return {
      reason: 'unauthorized',
      message: 'The server answered 401 Unauthorized, and offers no OAuth sign-in.',
      advice: 'Name the header that it wants in required_secrets.headers.',
    }
  }

  const advertised = found ?? []
  const authorizationServers = advertised.map(redact)
  const expected = oauth?.authorization_server_url
  const reached = 'The server is reachable, and needs an OAuth sign-in'
  const at = listOf(authorizationServers, 'or')
  const isMatch = expected !== undefined && advertised.some((server) => sameServer(server, expected))
  if (expected !== undefined && advertised.length > 0 && !isMatch) {
    const message = `${reached}. It advertises the authorization server ${at}, but the template names ${redact(expected)}.`
    const advice = 'If you trust the server, put its address in oauth.authorization_server_url.'
    return { reason: 'other-authorization-server', message, advice, authorizationServers }
  }
  const warnings = [
    ...(oauth ? [] : ['The template has no "oauth", so nobody will be asked to sign in. Add "oauth": {}.']),
    ...(advertised.length > 0
      ? []
      : [
          "The server does not say where users sign in, so the template's oauth.authorization_server_url could not be checked.",
        ]),
  ]
  const message = `${reached}${at && ` at ${at}`}${isMatch ? ', which matches the template' : ''}. It lists its tools only after a sign-in.`
  return { status: 'needs-sign-in', reason: undefined, message, advice: undefined, authorizationServers, warnings }
}

/** A server of MCP 2025-03-26 does not describe itself, and has only its authorization server's description. */
async function authorizationServersOf(
  url: URL,
  resourceMetadataUrl: URL | undefined,
  get: typeof fetch,
): Promise<string[] | undefined> {
  const resource = await discoverOAuthProtectedResourceMetadata(url, { resourceMetadataUrl }, get).catch(
    () => undefined,
  )
  if (resource) return resource.authorization_servers ?? []
  const options = { fetchFn: get, skipIssuerValidation: true }
  const server = await discoverAuthorizationServerMetadata(url.origin, options).catch(() => undefined)
  return server && [server.issuer]
}
