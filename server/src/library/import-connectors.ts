import { parseClientFile, readClientText } from '../connector/clients/client-file'
import type { Note } from '../connector/clients/clients'
import { finishDraft } from '../connector/clients/finish-draft'
import { fromClient, serversIn } from '../connector/clients/from-client'
import { CONNECTOR_KIND, connectorNameOf, templateText } from '../connector/template'
import { Refusal, UsageError, causeOf, codeOf } from '../core/errors'
import { formatCount, quote } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { baseName, joinPath, relativePath, toEnginePath } from '../files/paths'
import { MemoryFile } from '../files/tree-file'
import { openTemplate } from '../workspace/open-template'
import { Workspace, type WorkspaceOptions } from '../workspace/workspace'
import { type Change, applyChange, asOnlyWriter, emptyChange } from './change'
import { placeIn } from './locations'

const MAX_SERVERS = 1000

export interface ImportedServer {
  /** Its name in the client's file. */
  server: string
  name: string
  /** `exists` would import with leave to overwrite, and `refused` would not. */
  outcome: 'written' | 'replaced' | 'unchanged' | 'exists' | 'refused'
  file?: string
  /** Where the template that it replaced is now. */
  backup?: string
  reason?: string
  notes: Note[]
}

export const isImported = ({ reason }: ImportedServer): boolean => reason === undefined

type Convert = () => { text: string; notes: Note[] }
type Placed = Pick<ImportedServer, 'outcome' | 'file' | 'reason'>

/** Writes a template for each server of a client's file, or copies a template. One bad server stops no other. */
export async function importConnectors(
  file: string,
  { into, overwrite = false, buffers }: { into: string; overwrite?: boolean } & WorkspaceOptions,
): Promise<ImportedServer[]> {
  const library = toEnginePath(into)
  const stats = statOrNothing(library)
  if (stats && !stats.isDirectory()) throw new UsageError(`${into} is not a folder.`)
  const workspace = new Workspace({ buffers })
  const servers = await serversOf(file, workspace, library)
  return asOnlyWriter(library, async () => {
    Array.from(workspace.search(library))
    const change = emptyChange('import')
    const planned = planServers(servers, (name, text) => {
      const path = workspace.catalog.named('connector', name)[0]?.path ?? joinPath(library, `connectors/${name}.json`)
      return addTemplate(change, { library, path: relativePath(library, path), text, overwrite })
    })
    const backup = await applyChange(library, change, {})
    return planned.map((server) =>
      backup && server.file && server.outcome === 'replaced'
        ? { ...server, backup: joinPath(backup, relativePath(library, server.file)) }
        : server,
    )
  })
}

function planServers(servers: [string, Convert][], place: (name: string, text: string) => Placed): ImportedServer[] {
  return servers.map(([key, convert], index) => {
    const name = connectorNameOf(key)
    const identity = maskSecrets(key) === key ? { server: key, name } : { server: maskSecrets(key), name: '' }
    try {
      const [namesake] = servers.find(([other], at) => at !== index && connectorNameOf(other) === name) ?? []
      if (namesake !== undefined)
        throw new Refusal(`It and ${quote(namesake)} would both be named "${name}". Rename one.`)
      const { text, notes } = convert()
      return { ...identity, ...place(name, text), notes }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      return { ...identity, outcome: 'refused', reason: error.message, notes: [] }
    }
  })
}

function addTemplate(
  change: Change,
  { library, path, text, overwrite }: { library: string; path: string; text: string; overwrite: boolean },
): Placed {
  const file = placeIn(library, path)
  const existing = statOrNothing(file)
  if (existing?.isFile() && new DiskFile(file, existing).decode().text === text) return { outcome: 'unchanged', file }
  if (existing && !overwrite) {
    return { outcome: 'exists', file, reason: `${path} is there already and differs, so it was kept.` }
  }
  if (change.files.has(path)) throw new Refusal(`Another server of this file is written to ${path}.`)
  if (existing) change.displaced.push(path)
  change.files.set(path, new MemoryFile(text))
  change.arriving.push(path)
  return { outcome: existing ? 'replaced' : 'written', file }
}

async function serversOf(file: string, workspace: Workspace, library: string): Promise<[string, Convert][]> {
  const path = toEnginePath(file)
  let text: string
  try {
    text = readClientText(path, workspace.overlay.open(path))
  } catch (error) {
    throw codeOf(error) ? new UsageError(`${file} cannot be read: ${causeOf(error)}.`) : error
  }
  const configuration = await parseClientFile(path, text)
  if (configuration.kind === CONNECTOR_KIND) {
    const { template } = openTemplate(file, 'imported', { buffers: workspace.overlay.entries() })
    return [[template.name, () => ({ text: templateText(template), notes: [] })]]
  }
  const servers = serversIn(configuration)
  if (servers.length === 0) {
    throw new Refusal(`${baseName(path)} lists no MCP server under "mcpServers", "servers" or "mcp_servers".`)
  }
  if (servers.length > MAX_SERVERS)
    throw new Refusal(`${baseName(path)} lists more than ${formatCount(MAX_SERVERS)} servers.`)
  const { builtIns } = workspace.settings.forFolder(library)
  return servers.map(([key, fields]) => [
    key,
    () => {
      const { draft, notes } = fromClient(key, fields)
      const finished = finishDraft(draft, builtIns)
      return { text: finished.text, notes: [...notes, ...finished.notes] }
    },
  ])
}
