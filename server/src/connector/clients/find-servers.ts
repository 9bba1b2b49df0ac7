import { valueAt } from '../../json/json-file'
import { isMap } from '../../syntax/yaml-block'
import type { Configuration } from './client-file'
import { CLIENTS } from './clients'

export interface ListedServer {
  /** Its name in the client's file. */
  key: string
  fields: unknown
  /** The folder of the project that it is listed for, in Claude Code's user file. */
  project?: string
  /** What to know about its place in the file. */
  note?: string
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

/** JSON has no comments, so people write such keys. */
export const COMMENT_KEY = /^(?:\$|_|\/\/)/

/** A map of servers with no key above it, as plugins write. */
export function bareMap(table: unknown): ListedServer[] {
  const servers = entriesOf(table).filter(({ key }) => !COMMENT_KEY.test(key))
  const isServer = ({ fields }: ListedServer): boolean =>
    ['command', 'url', 'httpUrl', 'serverUrl'].some((key) => valueAt(fields, [key]) !== undefined)
  return servers.every(({ fields }) => isMap(fields)) && servers.some(isServer) ? servers : []
}

/** Every server of a client's file, wherever that client keeps them. */
export function serversIn(configuration: Configuration): ListedServer[] {
  const listed = [
    ...SETTINGS_PLACES.flatMap((place) => [place, [...place, 'mcp']]).flatMap((place) =>
      tablesIn(valueAt(configuration, place)),
    ),
    ...entriesOf(configuration.projects).flatMap(({ key, fields }) => tablesIn(fields, key)),
  ]
  return listed.length > 0 ? listed : [...bareMap(configuration), ...bareMap(configuration.mcp)]
}
