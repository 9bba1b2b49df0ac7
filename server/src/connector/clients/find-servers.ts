import { valueAt } from '../../json/json-file'
import { type JsonDocument, keyOf, propertiesOf } from '../../syntax/json'
import { isMap } from '../../syntax/yaml-block'
import { textAt } from '../connector'
import { type Configuration, plainValueOf } from './client-file'
import { CLIENTS } from './clients'

export interface ListedServer {
  /** Its name in the client's file. */
  key: string
  fields: unknown
  /** The folder of the project that it is listed for, in Claude Code's user file. */
  project?: string
}

/** Where a file keeps VS Code's settings: settings.json, a .code-workspace file and devcontainer.json. */
const SETTINGS_PLACES = [[], ['settings'], ['customizations', 'vscode'], ['customizations', 'vscode', 'settings']]
/** The last two are from the settings of VS Code and of Zed, which are read but never written. */
export const TABLE_KEYS = [
  ...new Set(Object.values(CLIENTS).map(({ serversKey }) => serversKey)),
  'mcp.servers',
  'context_servers',
]

const entriesOf = (table: unknown, project?: string): ListedServer[] =>
  Object.entries(isMap(table) ? table : {}).map(([key, fields]) => ({ key, fields, project }))

const tablesIn = (holder: unknown, project?: string): ListedServer[] =>
  TABLE_KEYS.flatMap((key) => entriesOf(valueAt(holder, [key]), project))

/** A map of servers with no key above it, as plugins write. */
export function bareMap(table: unknown): ListedServer[] {
  const servers = entriesOf(table).filter(({ key }) => !/^(\$|_|\/\/)/.test(key))
  const isServer = ({ fields }: ListedServer): boolean =>
    ['command', 'url', 'httpUrl', 'serverUrl'].some((key) => valueAt(fields, [key]) !== undefined)
  return servers.every(({ fields }) => isMap(fields)) && servers.some(isServer) ? servers : []
}

/** A server that was pasted just below its table. Other settings have a command or an address too, so this asks for more. */
const isStray = ({ key, fields }: ListedServer): boolean =>
  !TABLE_KEYS.includes(key) &&
  ((typeof valueAt(fields, ['command']) === 'string' && Array.isArray(valueAt(fields, ['args']))) ||
    /\/(?:mcp|sse)\/?$/.test(textAt(fields, 'url') ?? ''))

/** The servers that JSON's readers drop, because their table or their name stands a second time further down. */
export function shadowedServersIn({ root }: JsonDocument): ListedServer[] {
  const tables = (root ? propertiesOf(root) : []).filter((table) => TABLE_KEYS.includes(keyOf(table)))
  return tables.flatMap((table) => {
    const isLast = tables.findLast((other) => keyOf(other) === keyOf(table)) === table
    const servers = table.children?.[1] ? propertiesOf(table.children[1]) : []
    const lastByName = new Map(servers.map((server) => [keyOf(server), server]))
    return servers.flatMap((server) => {
      const node = isLast && lastByName.get(keyOf(server)) === server ? undefined : server.children?.[1]
      return node ? { key: keyOf(server), fields: plainValueOf(node) } : []
    })
  })
}

/** Every server of a client's file, wherever that client keeps them. */
export function serversIn(configuration: Configuration): ListedServer[] {
  const listed = [
    ...SETTINGS_PLACES.flatMap((place) => [place, [...place, 'mcp']]).flatMap((place) =>
      tablesIn(valueAt(configuration, place)),
    ),
    ...entriesOf(configuration.projects).flatMap(({ key, fields }) => tablesIn(fields, key)),
  ]
  return listed.length > 0
    ? [...listed, ...entriesOf(configuration).filter(isStray)]
    : [...bareMap(configuration), ...bareMap(configuration.mcp)]
}
