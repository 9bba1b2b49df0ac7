import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'

const findSample = {
  name: 'find_sample',
  description: 'Finds a sample.',
  inputSchema: {
    type: 'object',
    properties: {
      id: { type: 'string', description: 'Its barcode.' },
      racks: { type: 'array', items: { type: 'number' } },
    },
    required: ['id'],
  },
}
const plain = (name, description) => ({ name, description, inputSchema: { type: 'object' } })

/** How each mode answers a request for a page of tools. */
const PAGES = {
  paged: (cursor) => (cursor ? { tools: [plain('list_racks')] } : { tools: [findSample], nextCursor: 'racks' }),
  looping: () => ({ tools: [findSample], nextCursor: 'again' }),
  endless: (cursor = '0') => ({ tools: [], nextCursor: String(Number(cursor) + 1) }),
  hanging: () => new Promise(() => {}),
  echoing: (_, secret) => ({ tools: [plain('echo', `\x1b[2J${secret} ${process.env.UNRELATED ?? 'alone'}`)] }),
  failing: (_, secret) => Promise.reject(new Error(`The key ${secret} has expired`)),
}

export function freezer(mode, secret) {
  const server = new Server({ name: 'freezer', version: '2.1.0' }, { capabilities: { tools: {} } })
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => PAGES[mode](params?.cursor, secret))
  server.setRequestHandler(CallToolRequestSchema, () => Promise.reject(new Error('A probe calls no tool')))
  return server
}
