import { formatCount, quote } from '../../core/phrases'
import { type Client, ProtocolError, type RequestOptions } from './mcp-library'
import { type ProbeResult, type ProbedTool, ProbeFailure } from './result'
import type { Redact } from './secrets'
import { describeTool } from './tool'

const MAX_PAGES = 1000
const MAX_TOOLS = 50_000
const FALSE_CURSOR =
  'The server ends its list with an empty "nextCursor". In MCP that means that more follows, so some clients will list its tools for ever.'

interface Page {
  tools: unknown[]
  nextCursor?: string
}

/** The SDK fails a whole page for one misshapen tool, so the tools are taken out of each answer before it sees them. */
function pageReader(client: Client, options: RequestOptions): (cursor: string | undefined) => Promise<Page> {
  const { transport } = client
  const deliver = transport?.onmessage
  let tools: unknown[] = []
  if (transport) {
    transport.onmessage = (message, extra) => {
      if ('result' in message && Array.isArray(message.result.tools)) {
        tools = message.result.tools.splice(0)
        message.result.nextCursor ??= undefined
      }
      deliver?.(message, extra)
    }
  }
  return async (cursor) => {
    const params = cursor === undefined ? {} : { cursor }
    const { nextCursor } = await client.request({ method: 'tools/list', params }, options)
    return { tools, nextCursor }
  }
}

/** Pages by hand, to tell a server that pages for ever from one that is slow. */
export async function listTools(
  client: Client,
  options: RequestOptions,
  redact: Redact,
): Promise<Pick<ProbeResult, 'tools' | 'warnings'>> {
  const tools: ProbedTool[] = []
  const done = (...warnings: string[]): Pick<ProbeResult, 'tools' | 'warnings'> => ({
    tools,
    warnings: [...tools.flatMap(warningOn), ...warnings],
  })
  if (!client.getServerCapabilities()?.tools) return done()
  const readPage = pageReader(client, options)
  const cursors = new Set<string>()
  for (let cursor: string | undefined; ;) {
    const page = await readPage(cursor).catch((error: unknown) => {
      if (cursor === '' && error instanceof ProtocolError) return undefined
      throw error
    })
    const listed = page?.tools.map((tool) => describeTool(tool, redact)) ?? []
    // A server that means "no more" by an empty cursor refuses it, or starts again.
    const startsAgain = cursor === '' && listed[0]?.name === tools[0]?.name
    if (!page || startsAgain || (cursor === '' && page.nextCursor === '' && listed.length === 0))
      return done(FALSE_CURSOR)
    for (const tool of listed) tools.push(tool)
    if (page.nextCursor === undefined) return done()
    cursor = page.nextCursor
    const isLooping = cursors.has(cursor)
    if (isLooping || cursors.add(cursor).size >= MAX_PAGES || tools.length > MAX_TOOLS) {
      const sign = isLooping
        ? 'it gave the same page cursor twice'
        : `it still had more after ${formatCount(cursors.size)} pages and ${formatCount(tools.length)} tools`
      throw new ProbeFailure(
        'endless-pages',
        `The server's list of tools does not end: ${sign}.`,
        'Tell its authors that the last page must have no "nextCursor".',
      )
    }
  }
}

const warningOn = ({ name, fault }: ProbedTool, index: number): string[] =>
  fault ? [`Clients reject ${name ? `the tool ${quote(name, 200)}` : `tool number ${index + 1}`}: ${fault}.`] : []
