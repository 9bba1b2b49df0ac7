import { getNodeValue } from 'jsonc-parser'
import { Refusal } from '../../core/errors'
import { formatSize } from '../../core/phrases'
import { SourceText } from '../../core/source-text'
import { baseName } from '../../files/paths'
import { MAX_TEXT_BYTES, type TreeFile, decodeText, toPlainUtf8 } from '../../files/tree-file'
import { JsonDocument, type JsonNode } from '../../syntax/json'
import { diagnoseJson } from '../../syntax/json-diagnosis'
import { type JsonFault, adviceOn } from '../../syntax/json-fault'
import { isMap } from '../../syntax/yaml-block'

export type Configuration = Record<string, unknown>

export function readClientText(path: string, file: TreeFile): string {
  if (file.size > 4 * MAX_TEXT_BYTES) {
    throw new Refusal(
      `${baseName(path)} is ${formatSize(file.size)}. The limit for a client's file is ${formatSize(4 * MAX_TEXT_BYTES)}.`,
    )
  }
  const { text, encoding } = decodeText(toPlainUtf8(file.read()))
  if (encoding !== 'utf-8') throw new Refusal(`${baseName(path)} is not UTF-8. Save it as UTF-8, and try again.`)
  return text
}

/** Passes over comments and spare commas, which a client's file may have. */
function firstFault(source: SourceText): JsonFault | undefined {
  for (const fault of diagnoseJson(source)) if (!/^(\/[/*]|,$)/.test(source.slice(fault.span))) return fault
  return undefined
}

/** Through JSON again, because the library's objects have no prototype and would equal no other. */
export const plainValueOf = (node: JsonNode): unknown => JSON.parse(JSON.stringify(getNodeValue(node)))

// Neither parser's own message is shown, since it quotes the text around the fault.

/** Takes comments and trailing commas, as several clients do. */
export function parseJsonc(path: string, text: string): Configuration {
  const document = new JsonDocument(SourceText.of(path, text))
  const [error] = document.value === undefined ? document.errors : []
  if (error) {
    const fault = firstFault(document.source)
    const { line, column } = document.source.position(fault?.span.start ?? error.offset)
    const why = fault ? ` ${fault.cause}.${adviceOn(fault)}` : ''
    throw new Refusal(`${baseName(path)} is not valid JSON, at line ${line}, column ${column}.${why}`)
  }
  const value: unknown = document.value ?? (document.root && plainValueOf(document.root))
  if (!isMap(value)) throw new Refusal(`${baseName(path)} does not hold a JSON object.`)
  return value
}

export async function parseToml(path: string, text: string): Promise<Configuration> {
  const { parse, TomlError } = await import('smol-toml')
  try {
    return structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }))
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    throw new Refusal(`${baseName(path)} is not valid TOML, at line ${error.line}, column ${error.column}.`)
  }
}

export async function parseClientFile(path: string, text: string): Promise<Configuration> {
  const isToml = /\.toml$/i.test(path) || /^[ \t]*\[[ \t]*mcp_servers\b/m.test(text)
  return isToml ? parseToml(path, text) : parseJsonc(path, text)
}

/** A quick look, for an editor. Many files have a "servers" key, so that one counts only where VS Code reads it. */
export function isClientText(name: string, text: string): boolean {
  if (/\.toml$/i.test(name)) return /^[ \t]*\[?[ \t]*mcp_servers\b/m.test(text)
  if (!/\.(jsonc?|code-workspace)$/i.test(name)) return false
  return (
    (/^\.?mcp\.json$/i.test(name) && /"(command|url)"\s*:/.test(text)) ||
    text.includes('"mcp.servers"') ||
    /"(mcpServers|context_servers)"\s*:\s*\{/.test(text) ||
    ((/mcp/i.test(name) || text.includes('"mcp"')) && /"servers"\s*:\s*\{/.test(text))
  )
}
