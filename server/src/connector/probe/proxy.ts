// Node's own fetch takes no proxy, and the library behind it is fifteen times the size of these two agents.
import { type IncomingMessage, request as httpRequest } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { ReadableStream } from 'node:stream/web'
import { HttpProxyAgent } from 'http-proxy-agent'
import { HttpsProxyAgent } from 'https-proxy-agent'
import { isLoopback, parseUrl } from '../addresses'
import { ProbeFailure } from './result'

export const TUNNEL_REFUSED = 'TUNNEL_REFUSED'

/** As Node's own fetch sends them, except that nothing here unpacks an answer. */
const USUAL_HEADERS = { 'user-agent': 'node', connection: 'keep-alive', 'accept-encoding': 'identity' }
/** A simple proxy passes the agent's own "close" on to the server, and then reuses that connection. */
const STAY_OPEN = { 'Proxy-Connection': 'Keep-Alive' }

/** The proxy that the environment names for this address, if it is to go through one. */
export function proxyFor(url: URL, environment: NodeJS.ProcessEnv): URL | undefined {
  const setting = (name: string): string => environment[name] || environment[name.toUpperCase()] || ''
  const address = (url.protocol === 'https:' && setting('https_proxy')) || setting('http_proxy')
  // To a proxy, "localhost" would mean the proxy's own computer.
  if (!address || isLoopback(url) || isListed(url, setting('no_proxy'))) return undefined
  const proxy = parseUrl(address.includes('://') ? address : `http://${address}`)
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy
  throw new ProbeFailure(
    'unreachable',
    'The proxy setting is not an http or https address.',
    'Set HTTPS_PROXY and HTTP_PROXY to an address such as http://proxy.example:3128.',
  )
}

/** An entry of NO_PROXY is `*`, or a host with its subdomains, on one port or on all. */
function isListed({ hostname, port, protocol }: URL, noProxy: string): boolean {
  const names = [`.${hostname}`, `.${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`]
  const entries = noProxy.toLowerCase().split(/[\s,]+/)
  return entries.some((entry) => entry === '*' || names.some((name) => name.endsWith(entry.replace(/^\*?\.?/, '.'))))
}

/** A fetch that follows no redirect. As with Node's own, the reason for a failure is the error's `cause`. */
export const fetchThrough =
  (proxy: URL): typeof fetch =>
  async (input, init) => {
    const request = new Request(input, init)
    const body = Buffer.from(await request.arrayBuffer())
    const answer = await send(request, body, proxy, init?.signal ?? undefined).catch((cause: unknown) => {
      throw new TypeError('fetch failed', { cause })
    })
    const { statusCode: status = 0, statusMessage: statusText, headersDistinct } = answer
    const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
      values.map((value): [string, string] => [name, value]),
    )
    const hasBody = ![204, 205, 304].includes(status)
    if (!hasBody) answer.resume()
    return new Response(hasBody ? (ReadableStream.from(answer) as globalThis.ReadableStream) : null, {
      status,
      statusText,
      headers,
    })
  }

function send(request: Request, body: Buffer, proxy: URL, signal?: AbortSignal): Promise<IncomingMessage> {
  const headers = { ...USUAL_HEADERS, ...Object.fromEntries(request.headers) }
  const options = { method: request.method, headers, signal }
  // Most proxies open a tunnel only to port 443, so plain http is forwarded instead.
  // The agent has the signal too, so that it lets go of a proxy that never answers.
  const outgoing = request.url.startsWith('https:')
    ? httpsRequest(request.url, { ...options, agent: new HttpsProxyAgent(proxy, { signal }) })
    : httpRequest(request.url, { ...options, agent: new HttpProxyAgent(proxy, { headers: STAY_OPEN }) })
  return new Promise((resolve, reject) => {
    outgoing.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
      if (statusCode !== 200) reject(Object.assign(new Error('No tunnel'), { code: TUNNEL_REFUSED }))
    })
    // Node stops listening to a socket once its answer is complete, and an abort just then would end the process.
    outgoing.on('socket', (socket) => socket.on('error', reject))
    outgoing.on('response', resolve).on('error', reject).end(body)
  })
}
