import { isDeepStrictEqual } from 'node:util'
import { Refusal } from '../../core/errors'
import { SourceText, applyEdits } from '../../core/source-text'
import { baseName } from '../../files/paths'
import { valueAt } from '../../json/json-file'
import { JsonDocument, type JsonPath, spanOf, tokensOf } from '../../syntax/json'
import { setValue } from '../../syntax/json-edits'
import { isMap } from '../../syntax/yaml-block'
import { CONNECTOR_KIND } from '../template'
import { parseJsonc, parseToml } from './client-file'
import type { Note } from './clients'
import { isSameServer, keptNotes, lostNotes, withTypedSecrets } from './earlier-entry'
import { placesIn, refuseForeignFile } from './places'
import type { ClientEntry } from './to-client'

/** A server of that name is there already, and differs. */
export class EntryExists extends Refusal {}

/** A client's whole file, with this one server. */
export async function clientText({ client, name, fields, inputs }: ClientEntry): Promise<string> {
  const configuration = { ...(inputs.length > 0 && { inputs }), [client.serversKey]: { [name]: fields } }
  if (client.syntax !== 'toml') return `${JSON.stringify(configuration, null, 2)}\n`
  return `${(await import('smol-toml')).stringify(configuration).trimEnd()}\n`
}

/** A file that is empty, or all comments, gets an object to add to. */
function withObject(path: string, text: string): string {
  if ([...tokensOf(text)].some((token) => !/^\/(\/|\*[^]*\*\/$)/.test(token.text))) return text
  const { eol } = SourceText.of(path, text)
  return `${text.trimEnd()}${eol}{}${eol}`.trimStart()
}

/** `written` with the server added. Every other entry and comment stays as it is written. */
export async function mergeEntry(
  path: string,
  written: string,
  entry: ClientEntry,
  replace: boolean,
): Promise<{ text: string; notes: Note[] }> {
  const { client, name } = entry
  refuseForeignFile(path, client)
  const text = client.syntax === 'toml' ? written : withObject(path, written)
  const before = client.syntax === 'toml' ? await parseToml(path, text) : parseJsonc(path, text)
  const places = placesIn(path, before, client)
  const servers = valueAt(before, places.servers) ?? {}
  if (before.kind === CONNECTOR_KIND)
    throw new Refusal(`${baseName(path)} is a template, not a client's file, so it was not changed.`)
  if (!isMap(servers))
    throw new Refusal(`"${places.servers.join('.')}" in ${baseName(path)} is not a table of servers.`)
  const earlier = Object.hasOwn(servers, name) ? servers[name] : undefined
  const { fields, kept } = withTypedSecrets(entry, earlier)
  if (replace ? isDeepStrictEqual(earlier, fields) : isSameServer(earlier, fields))
    return { text: withInputs(path, text, entry, places.inputs), notes: keptNotes(kept) }
  if (earlier !== undefined && !replace)
    throw new EntryExists(`${baseName(path)} already has a different server named "${name}", so it was not changed.`)
  const notes = [...keptNotes(kept), ...lostNotes(earlier, fields)]
  if (client.syntax !== 'toml')
    return {
      text: withInputs(path, withValue(path, text, [...places.servers, name], fields), entry, places.inputs),
      notes,
    }

  const { eol } = SourceText.of(path, text)
  const rest = earlier === undefined ? text : withoutTables(text, name)
  const joined =
    (rest.trim() && rest.trimEnd() + eol + eol) + (await clientText({ ...entry, fields })).replaceAll('\n', eol)
  // TOML has many spellings of a table, so the result is read back and compared.
  const after = await parseToml(path, joined).catch(() => undefined)
  if (isDeepStrictEqual(after, { ...before, [client.serversKey]: { ...servers, [name]: fields } }))
    return { text: joined, notes }
  throw new Refusal(
    `${baseName(path)} was not changed: Skillwright cannot add to servers that are written as inline tables or dotted keys. Export without merging, and paste the result into the file.`,
  )
}

function withInputs(path: string, text: string, { inputs }: ClientEntry, place: string[]): string {
  return inputs.reduce((merged, input) => {
    const known = valueAt(parseJsonc(path, merged), place) ?? []
    if (!Array.isArray(known)) throw new Refusal(`"inputs" in ${baseName(path)} is not a list.`)
    const isKnown = known.some((other) => valueAt(other, ['id']) === input.id)
    return isKnown ? merged : withValue(path, merged, [...place, known.length], input)
  }, text)
}

/** Unlike `setValue`, it adds a member after the comments that close its parent, so that each stays with its line. */
function withValue(path: string, text: string, at: JsonPath, value: unknown): string {
  const document = new JsonDocument(SourceText.of(path, text))
  const { source } = document
  const step = at.at(-1) ?? ''
  const parent = document.node(at.slice(0, -1))
  if (document.node(at)) return applyEdits(text, setValue(document, at, value))
  if (!parent?.children)
    return withValue(path, text, at.slice(0, -1), typeof step === 'number' ? [value] : { [step]: value })

  const indentAt = (offset: number): string => /^[ \t]*/.exec(source.slice(source.lineAt(offset)))?.[0] ?? ''
  const unit = indentAt(document.root?.children?.[0]?.offset ?? 0) || '  '
  const outer = indentAt(parent.offset)
  const member = (typeof step === 'number' ? '' : `${JSON.stringify(step)}: `) + JSON.stringify(value, null, unit)
  const close = spanOf(parent).end - 1
  const last = parent.children.at(-1)
  const lastEnd = last ? spanOf(last).end : parent.offset + 1
  const trailing = text.slice(lastEnd, close)
  const comma = last && ![...tokensOf(trailing)].some((token) => token.text === ',') ? ',' : ''
  const added = `\n${member}`.replaceAll('\n', source.eol + outer + unit)
  return text.slice(0, lastEnd) + comma + trailing.trimEnd() + added + source.eol + outer + text.slice(close)
}

/** Drops the lines of a server's tables, but not the comments among them. */
function withoutTables(text: string, name: string): string {
  const ownTable = new RegExp(String.raw`^\s*\[+\s*["']?mcp_servers["']?\s*\.\s*["']?${name}["']?\s*[.\]]`)
  let isInside = false
  return text
    .split(/(?<=\n)/)
    .filter((line) => {
      if (/^\s*\[/.test(line)) isInside = ownTable.test(line)
      return !isInside || /^\s*#/.test(line)
    })
    .join('')
}
