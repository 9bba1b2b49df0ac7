// Usage: scripted.mjs PAGES. An older stdio server with no SDK, which exits on any first message but `initialize`.
// PAGES is JSON: each page of tools by its cursor, with "first" for none.
import { createInterface } from 'node:readline'

const pages = JSON.parse(process.argv[2])
const hello = { protocolVersion: '2024-11-05', capabilities: { tools: {} }, serverInfo: { name: 'old', version: '1' } }
let isInitialized = false
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (!(isInitialized ||= method === 'initialize')) process.exit(1)
  const result = method === 'initialize' ? hello : pages[params?.cursor ?? 'first']
  const answer = result ? { result } : { error: { code: -32602, message: 'Invalid cursor' } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
}
