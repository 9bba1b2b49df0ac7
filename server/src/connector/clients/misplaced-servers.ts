// A second server is mostly pasted from a second README, and easily lands where no client reads it.
import { isDeepStrictEqual } from 'node:util'
import { groupBy } from '../../core/group-by'
import { SourceText } from '../../core/source-text'
import { baseName } from '../../files/paths'
import { valueAt } from '../../json/json-file'
import { JsonDocument, type JsonNode, keyOf, propertiesOf } from '../../syntax/json'
import { textAt } from '../connector'
import { connectorNameOf } from '../template'
import { plainValueOf } from './client-file'
import { COMMENT_KEY, type ListedServer, TABLE_KEYS } from './find-servers'

/** In a file of general settings, other things have a command and arguments too. */
const SERVERS_ONLY = /mcp.*\.json$|^claude_desktop_config\.json$/i

const looksLikeServer = (fields: unknown): boolean =>
  (textAt(fields, 'command') !== null && Array.isArray(valueAt(fields, ['args']))) ||
  /\/(?:mcp|sse)\/?$/.test(textAt(fields, 'url') ?? '')

const nameOf = ({ key }: ListedServer): string => connectorNameOf(key)

const serverOf = (property: JsonNode): ListedServer => ({
  key: keyOf(property),
  fields: property.children?.[1] && plainValueOf(property.children[1]),
})

/** `listed` are the servers that a client reads. Of two with one name, that one wins. */
export function withMisplaced(path: string, text: string, listed: readonly ListedServer[]): ListedServer[] {
  const top = /\.toml$/i.test(path) ? [] : propertiesOf(new JsonDocument(SourceText.of(path, text)).root)
  const isTable = (property: JsonNode): boolean => TABLE_KEYS.includes(keyOf(property))
  const inTables = top.filter(isTable).flatMap((table) => propertiesOf(table.children?.[1]).map(serverOf))
  const beside =
    SERVERS_ONLY.test(baseName(path)) && top.some(isTable) ? top.filter((each) => !isTable(each)).map(serverOf) : []
  const written = groupBy(
    [...inTables, ...beside.filter(({ key, fields }) => !COMMENT_KEY.test(key) && looksLikeServer(fields))],
    nameOf,
  )
  const read = groupBy(listed, nameOf)
  const isUnread = (other: ListedServer): boolean =>
    !read.get(nameOf(other))?.some(({ fields }) => isDeepStrictEqual(fields, other.fields))
  return [
    ...listed.map((server) =>
      written.get(nameOf(server))?.some(isUnread)
        ? {
            ...server,
            note: 'The file has a second, different server of this name, which no client reads. That one is left out.',
          }
        : server,
    ),
    ...[...written].flatMap(([key, namesakes]) =>
      (read.has(key) ? [] : namesakes.slice(-1)).map((server) => ({
        ...server,
        note: 'It stands outside the table of servers, or in a table whose key is repeated, so no client reads it there.',
      })),
    ),
  ]
}
