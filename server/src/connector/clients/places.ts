import { Refusal } from '../../core/errors'
import { baseName } from '../../files/paths'
import { valueAt } from '../../json/json-file'
import type { Configuration } from './client-file'
import { CLIENTS, type Client } from './clients'
import { TABLE_KEYS, bareMap } from './find-servers'

const SETTINGS_FILES: [name: RegExp, holder: string[]][] = [
  [/^settings\.json$/i, []],
  [/\.code-workspace$/i, ['settings']],
  [/^\.?devcontainer\.json$/i, ['customizations', 'vscode']],
]

/** Where the servers and the password prompts go. VS Code's settings keep both under "mcp", in three kinds of file. */
export function placesIn(path: string, before: Configuration, client: Client): { servers: string[]; inputs: string[] } {
  const [, holder] = SETTINGS_FILES.find(([name]) => name.test(baseName(path))) ?? []
  const isSettings = holder !== undefined || 'mcp' in before || 'mcp.servers' in before
  if (client !== CLIENTS.vscode || !isSettings)
    return { servers: serversPlaceIn(path, before, client), inputs: ['inputs'] }
  const isDotted = valueAt(before, [...(holder ?? []), 'mcp.servers']) !== undefined
  const placeOf = (key: string): string[] => [...(holder ?? []), ...(isDotted ? [`mcp.${key}`] : ['mcp', key])]
  return { servers: placeOf('servers'), inputs: placeOf('inputs') }
}

/** A second table beside the file's own would not be read, or would hide the servers that are there. */
function serversPlaceIn(path: string, before: Configuration, { serversKey, label }: Client): string[] {
  if (serversKey in before) return [serversKey]
  const other = TABLE_KEYS.find((key) => bareMap(before[key]).length > 0)
  if (other !== undefined)
    throw new Refusal(
      `${baseName(path)} lists its servers under "${other}", and the entry for ${label} belongs under "${serversKey}", so it was not changed. Choose the client that reads this file.`,
    )
  return baseName(path) === CLIENTS['claude-code'].file && bareMap(before).length > 0 ? [] : [serversKey]
}

/** Refuses a file whose name shows that it is for a client with another format. */
export function refuseForeignFile(path: string, client: Client): void {
  const isOwn = ({ file, syntax }: Client): boolean =>
    syntax === 'toml' ? /\.toml$/i.test(path) : file.includes('/') && path.endsWith(`/${file}`)
  const owner = Object.values(CLIENTS).find(isOwn)
  if (owner && owner.serversKey !== client.serversKey)
    throw new Refusal(
      `${baseName(path)} is a file for ${owner.label}, which cannot read the entry for ${client.label}, so nothing was written. Choose ${owner.label} as the client.`,
    )
}
