import { setTimeout as sleep } from 'node:timers/promises'
import { MiB, formatSize } from '../../core/phrases'
import { isLoopback } from '../addresses'
import type { Template } from '../template'
import type { Connection, ConnectionOptions } from './connection'
import { type Answer, explainAnswer } from './http-answers'
import { SSEClientTransport, StreamableHTTPClientTransport } from './mcp-library'
import { Route } from './network'
import { ProbeFailure, type ProbeResult } from './result'
import { explainChallenge } from './sign-in'

const MAX_RECEIVED_BYTES = 32 * MiB
const GOODBYE_MILLISECONDS = 1000
const WAS_REACHED = 'The server was reached, so check the path and the transport, or try again later.'

export function connectRemotely(
  template: Template,
  { secrets: headers, environment, redact, signal, fail }: ConnectionOptions,
): Connection {
  const url = new URL(template.url ?? '')
  const isSse = template.transport === 'sse'
  const route = new Route(url, environment)
  const closed = new AbortController()
  let received = 0
  let last: Answer | undefined
  let networkError: unknown

  /** It follows no redirect itself. The SDK follows those that stay within the origin, and no other. */
  const get: typeof fetch = async (input, init) => {
    const response = await route.fetch(input, {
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
      const response = await get(input, init)
      last = { response, body: response.status >= 400 ? await response.clone().text() : '' }
      return response
    } catch (error) {
      networkError = (error as Error).cause
      throw error
    }
  }

  const options = { fetch: watched, requestInit: { headers }, redirectPolicy: 'same-origin' as const }
  const transport = isSse ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options)

  async function explain(error: unknown): Promise<Partial<ProbeResult>> {
    if (error instanceof ProbeFailure) return error.reason === 'timeout' && last ? { advice: WAS_REACHED } : {}
    // A connection that breaks within an answer fails later than its fetch.
    const broken = networkError ?? (error instanceof TypeError ? error.cause : undefined)
    if (broken) return route.explain(broken, redact)
    if (last?.response.status === 401) return explainChallenge(template, { url, response: last.response, get, redact })
    return last ? explainAnswer(last, { url, isSse, redact }) : {}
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
