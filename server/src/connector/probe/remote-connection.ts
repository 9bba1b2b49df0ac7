import { setTimeout as sleep } from 'node:timers/promises'
import { SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { codeOf, messageOf } from '../../core/errors'
import { MiB, formatSize } from '../../core/phrases'
import { isLoopback } from '../addresses'
import type { Template } from '../template'
import type { Connection } from './connection'
import { ProbeFailure, type ProbeResult } from './result'
import type { Redact, Secrets } from './secrets'
import { explainChallenge } from './sign-in'

const MAX_RECEIVED_BYTES = 32 * MiB
const GOODBYE_MILLISECONDS = 1000

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused. Check the port, and that the server is running',
  ENOTFOUND: 'its name is not known. Check the spelling, and your network',
  EAI_AGAIN: 'its name could not be looked up. Check your network',
  ECONNRESET: 'it closed the connection',
  UND_ERR_SOCKET: 'it closed the connection',
}

interface Options {
  headers: Secrets
  redact: Redact
  signal: AbortSignal
  fail: (failure: ProbeFailure) => void
}

export function connectRemotely(template: Template, { headers, redact, signal, fail }: Options): Connection {
  const url = new URL(template.url ?? '')
  const isSse = template.transport === 'sse'
  const closed = new AbortController()
  let received = 0
  let last: Response | undefined
  let networkError: unknown

  /** It follows no redirect itself. The SDK follows those that stay within the origin, and no other. */
  const get: typeof fetch = async (input, init) => {
    const response = await fetch(input, {
      ...init,
      redirect: 'manual',
      signal: AbortSignal.any([signal, closed.signal]),
    })
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        if ((received += chunk.length) <= MAX_RECEIVED_BYTES) return stream.enqueue(chunk)
        fail(new ProbeFailure('too-large', `The server sent more than ${formatSize(MAX_RECEIVED_BYTES)}.`))
      },
    })
    return new Response(response.body?.pipeThrough(counter), response)
  }

  const watched: typeof fetch = async (input, init) => {
    // Streamable HTTP also tries a GET for the server's own messages, which may fail with no harm.
    if (!isSse && init?.method !== 'POST') return get(input, init)
    try {
      return (last = await get(input, init))
    } catch (error) {
      networkError = (error as Error).cause
      throw error
    }
  }

  const options = { fetch: watched, requestInit: { headers }, redirectPolicy: 'same-origin' as const }
  const transport = isSse ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options)

  async function explain(error: unknown): Promise<Partial<ProbeResult>> {
    if (error instanceof ProbeFailure) return {}
    if (networkError) {
      const cause = NETWORK_CAUSES[codeOf(networkError) ?? ''] ?? redact(messageOf(networkError)).trim()
      return { reason: 'unreachable', message: `${url.host} cannot be reached: ${cause}.` }
    }
    if (last?.status === 401) return explainChallenge(template, { url, response: last, get, redact })
    return last ? explainResponse(last, url, isSse, redact) : {}
  }

  const isExposed = url.protocol === 'http:' && !isLoopback(url) && Object.keys(headers).length > 0
  return {
    transport,
    explain,
    warnings: () => (isExposed ? ['The secrets were sent over plain http, which is not encrypted.'] : []),
    async close() {
      if (transport instanceof StreamableHTTPClientTransport) {
        const goodbye = transport.terminateSession().catch(() => undefined)
        await Promise.race([goodbye, sleep(GOODBYE_MILLISECONDS, undefined, { ref: false })])
      }
      await transport.close()
      closed.abort()
    },
  }
}

function explainResponse(
  { status, headers }: Response,
  url: URL,
  isSse: boolean,
  redact: Redact,
): Partial<ProbeResult> {
  const location = redact(headers.get('location') ?? '')
  if (status >= 300 && status < 400 && location && URL.canParse(location, url.href)) {
    const { origin, pathname } = new URL(location, url)
    const why =
      origin === url.origin
        ? 'in a loop, or in a way that loses the request'
        : 'which is another origin. Nothing was sent there'
    return {
      reason: 'redirected',
      message: `The server redirects to ${origin}${pathname}, ${why}. If you trust that address, put it in "url".`,
    }
  }
  if (status >= 300) {
    const hint = [400, 404, 405].includes(status)
      ? ` Check the path, and whether the transport should be ${isSse ? 'streamable_http' : 'sse'}.`
      : status === 403
        ? ' These credentials, or this address, may not use it.'
        : ''
    return { reason: 'http-error', message: `The server answered with HTTP status ${status}.${hint}` }
  }
  if (status !== 200 || /json|event-stream/i.test(headers.get('content-type') ?? '')) return {}
  return {
    reason: 'not-json-rpc',
    message: 'The address answers with a page or a file, not with JSON-RPC. Check the path.',
  }
}
