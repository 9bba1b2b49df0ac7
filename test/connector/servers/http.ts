import { once } from 'node:events'
import { createServer } from 'node:http'
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { onTestFinished } from 'vitest'
import { freezer } from './freezer.mjs'

/** Serves on 127.0.0.1 for one test, and keeps every request. */
export async function listen(handle) {
  const requests = []
  const server = createServer((request, response) => {
    requests.push(request)
    handle(request, response, origin)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  onTestFinished(async () => void (await close()))
  return { origin, requests, close }
}

/** Streamable HTTP at /mcp, and SSE at /sse. */
export function mcp(mode = 'paged') {
  let stream
  return async (request, response) => {
    const server = freezer(mode, request.headers.authorization?.replace('Bearer ', ''))
    if (request.url === '/sse') return server.connect((stream = new SSEServerTransport('/messages', response)))
    if (request.url.startsWith('/messages')) return stream.handlePostMessage(request, response)
    if (request.url !== '/mcp') return response.writeHead(404).end()
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined })
    await server.connect(transport)
    await transport.handleRequest(request, response)
  }
}
