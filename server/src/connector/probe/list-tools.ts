import type { Client, RequestOptions, Tool } from '@modelcontextprotocol/client'
import { formatCount } from '../../core/phrases'
import { valueAt } from '../../json/json-file'
import { type ProbedTool, ProbeFailure } from './result'
import type { Redact } from './secrets'

const MAX_PAGES = 1000
const MAX_TOOLS = 50_000
const MAX_TYPE_DEPTH = 3

/** Pages by hand, to tell a server that pages for ever from one that is slow. */
export async function listTools(client: Client, options: RequestOptions, redact: Redact): Promise<ProbedTool[]> {
  if (!client.getServerCapabilities()?.tools) return []
  const tools: ProbedTool[] = []
  const cursors = new Set<string>()
  for (let cursor: string | undefined; ;) {
    const page = await client.request({ method: 'tools/list', params: cursor === undefined ? {} : { cursor } }, options)
    for (const tool of page.tools) tools.push(describeTool(tool, redact))
    cursor = page.nextCursor
    if (!cursor) return tools
    const isLooping = cursors.has(cursor)
    if (isLooping || cursors.add(cursor).size >= MAX_PAGES || tools.length > MAX_TOOLS) {
      const sign = isLooping
        ? 'it gave the same page cursor twice'
        : `it still had more after ${formatCount(cursors.size)} pages and ${formatCount(tools.length)} tools`
      throw new ProbeFailure('endless-pages', `The server's list of tools does not end: ${sign}.`)
    }
  }
}

function describeTool({ name, description, inputSchema }: Tool, redact: Redact): ProbedTool {
  const textOf = (value: unknown): string => (typeof value === 'string' ? redact(value).trim() : '')
  const parameters = Object.entries(inputSchema.properties ?? {}).map(([key, schema]) => ({
    name: redact(key),
    type: redact(typeOf(schema, MAX_TYPE_DEPTH)),
    required: inputSchema.required?.includes(key) ?? false,
    description: textOf(valueAt(schema, ['description'])),
  }))
  return { name: redact(name), description: textOf(description), parameters }
}

/** `string`, `number[]` or `"fast" | "exact"`. */
function typeOf(schema: unknown, depth: number): string {
  const [type, choices, anyOf, oneOf, items] = ['type', 'enum', 'anyOf', 'oneOf', 'items'].map((key) =>
    valueAt(schema, [key]),
  )
  const union = anyOf ?? oneOf
  if (Array.isArray(choices)) return choices.map((choice) => JSON.stringify(choice)).join(' | ')
  if (depth > 0 && Array.isArray(union)) return union.map((member) => typeOf(member, depth - 1)).join(' | ')
  if (depth > 0 && type === 'array') return `${typeOf(items, depth - 1).replace(/^.* \| .*$/, '($&)')}[]`
  return (
    [type]
      .flat()
      .filter((name) => typeof name === 'string')
      .join(' | ') || 'any'
  )
}
