// A server that speaks only MCP 2026-07-28. Run it for stdio, or import `modern` for HTTP.
import { Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

export function modern() {
  const server = new Server({ name: 'modern', version: '3.0.0' }, { capabilities: { tools: {} } })
  const tools = [
    { name: 'thaw', inputSchema: { type: 'object' } },
    { name: 'misshapen', inputSchema: { type: 'array' } },
  ]
  server.setRequestHandler('tools/list', () => ({ tools }))
  return server
}

if (process.argv[2] === 'stdio') serveStdio(modern, { legacy: 'reject' })
