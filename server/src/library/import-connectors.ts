import { resolve } from 'node:path'
import { parseClientFile, readClientText } from '../connector/clients/client-file'
import type { Note } from '../connector/clients/clients'
import { type ListedServer, serversIn } from '../connector/clients/find-servers'
import { type Finished, type Surroundings, finishCopy, finishDraft } from '../connector/clients/finish-draft'
import { fromClient } from '../connector/clients/from-client'
import { withMisplaced } from '../connector/clients/misplaced-servers'
import { maskWords } from '../connector/own-secrets'
import { projectOf } from '../connector/relative-paths'
import { CONNECTOR_KIND, connectorNameOf } from '../connector/template'
import { Refusal, UsageError, causeOf, codeOf } from '../core/errors'
import { formatCount, quote } from '../core/phrases'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { baseName, joinPath, parentOf, relativePath, toEnginePath } from '../files/paths'
import { MemoryFile } from '../files/tree-file'
import { importedFileName } from '../shipping/template-name'
import { openTemplate } from '../workspace/open-template'
import { Workspace } from '../workspace/workspace'
import { type Change, applyChange, asOnlyWriter, emptyChange } from './change'
import { placeIn } from './locations'

const MAX_SERVERS = 1000

export interface ImportedServer {
  /** Its name in the client's file. */
  server: string
  name: string
  /** `exists` would import if overwriting were allowed, and `refused` would not. */
  outcome: 'written' | 'replaced' | 'unchanged' | 'exists' | 'refused'
  file?: string
  /** Where the template that it replaced is now. */
  backup?: string
  reason?: string
  /** Whether it is refused for a fault that can be mended in a draft. */
  canBeDraft?: boolean
  /** Where that draft is, whether this run wrote it or an earlier one. */
  draft?: string
  notes: Note[]
}

export interface ConnectorImportOptions {
  into: string
  overwrite?: boolean
  /** Also writes the templates that the app would refuse, for the user to mend. They replace nothing. */
  drafts?: boolean
}

export const isImported = ({ reason }: ImportedServer): boolean => reason === undefined

/** It promises no more than is known: a secret with no telling name or shape cannot be recognised. */
export const IMPORT_CAUTION =
  'The values of variables and headers were left out, as was every other secret that Skillwright recognised. Read a template before you share it.'

interface Source {
  key: string
  project?: string
  /** Makes the template that is to lie in this folder. Throws a `Refusal`. */
  convert: (folder: string, name: string) => Finished
}

/** `path` is relative to the library. */
type Converted = { source: Source; key: string; name: string; path: string } & (
  Finished | { text?: undefined; fault: string; notes: Note[] }
)
type Placed = Pick<ImportedServer, 'outcome' | 'file' | 'reason'>

/** Writes a template for each server of a client's file, or copies a template. One bad server stops no other. */
export async function importConnectors(
  file: string,
  { into, overwrite = false, drafts = false }: ConnectorImportOptions,
): Promise<ImportedServer[]> {
  const library = toEnginePath(into)
  const stats = statOrNothing(library)
  if (stats && !stats.isDirectory()) throw new UsageError(`${into} is not a folder.`)
  const workspace = new Workspace({})
  const sources = await sourcesIn(file, workspace, library)
  return asOnlyWriter(library, async () => {
    Array.from(workspace.search(library))
    const change = emptyChange('import')
    const convert = (source: Source, name: string): Converted => converted(source, name, workspace, library)
    const servers = distinct(sources.map((source) => convert(source, connectorNameOf(source.key))))
    const planned = withOwnNames(servers, convert).map((server): ImportedServer => {
      const identity = { server: maskWords([server.key]).join(''), name: server.name, notes: server.notes }
      return orRefusal(
        () => ({ ...identity, ...placed(server, change, { library, overwrite, drafts }) }),
        (reason) => ({ ...identity, outcome: 'refused', reason, notes: [] }),
      )
    })
    const backup = await applyChange(library, change, {})
    return planned.map((server) =>
      backup && server.file && server.outcome === 'replaced'
        ? { ...server, backup: joinPath(backup, relativePath(library, server.file)) }
        : server,
    )
  })
}

function orRefusal<Result>(attempt: () => Result, onRefusal: (reason: string) => Result): Result {
  try {
    return attempt()
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return onRefusal(error.message)
  }
}

function converted(source: Source, name: string, workspace: Workspace, library: string): Converted {
  const { key, convert } = source
  // Turned into a template's name, the secret would change case, and no rule would recognise it.
  if (maskWords([key]).join('') !== key)
    return { source, key, name: '', path: '', fault: 'Its name holds a secret. Rename it.', notes: [] }
  const file =
    workspace.catalog.named('connector', name)[0]?.path ?? joinPath(library, `connectors/${importedFileName(name)}`)
  const identity = { source, key, name, path: relativePath(library, file) }
  return orRefusal<Converted>(
    () => ({ ...identity, ...convert(parentOf(file), name) }),
    (fault) => ({ ...identity, fault, notes: [] }),
  )
}

/** A server that a file lists twice, as for two projects, is one server if both give the same template. */
function distinct(servers: Converted[]): Converted[] {
  const kept = new Map<string, Converted>()
  for (const server of servers) {
    const identity = JSON.stringify([server.key, server.text, server.fault])
    if (!kept.has(identity)) kept.set(identity, server)
  }
  return [...kept.values()]
}

/**
 * Tells apart different servers that would have one name. Those of projects are named after their folders. Any other
 * clash is an error, as it is in the app, and its drafts are numbered.
 */
function withOwnNames(servers: Converted[], convert: (source: Source, name: string) => Converted): Converted[] {
  const taken = new Set(servers.map(({ name }) => name))
  return servers.map((server) => {
    const { source, name } = server
    const namesakes = servers.filter((other) => other !== server && other.name === name && name !== '')
    const rival = namesakes.find((other) => other.source.project === source.project)
    if (!rival && (namesakes.length === 0 || source.project === undefined)) return server
    const folder = source.project?.split(/[\\/]/).findLast(Boolean) ?? ''
    const stem = connectorNameOf(`${name} ${folder}`.slice(0, 58))
    let free = stem
    for (let count = stem === name ? 1 : 2; taken.has(free); count++) free = `${stem}-${count}`
    taken.add(free)
    const renamed = convert(source, free)
    if (rival) return { ...renamed, fault: `It and ${quote(rival.key)} would both be named "${name}". Rename one.` }
    const message = `The file lists another, different server of this name, so this one is named "${free}" after its project.`
    return { ...renamed, notes: [{ message }, ...renamed.notes] }
  })
}

function placed(
  { path, text, fault }: Converted,
  change: Change,
  { library, overwrite, drafts }: { library: string; overwrite: boolean; drafts: boolean },
): Placed & Pick<ImportedServer, 'canBeDraft' | 'draft'> {
  if (text === undefined) throw new Refusal(fault)
  if (fault === undefined) return addTemplate(change, { library, path, text, overwrite })
  const canBeDraft = !statOrNothing(placeIn(library, path))
  const refused = { outcome: 'refused', reason: fault, canBeDraft } as const
  if (canBeDraft && !drafts) return refused
  const { file, reason } = addTemplate(change, { library, path, text, overwrite: false })
  return reason === undefined ? { ...refused, draft: file } : { ...refused, reason: `${fault} ${reason}` }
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
  if (change.files.has(path))
    throw new Refusal(`Another server in this file already became ${path}. Rename one of them.`)
  if (existing) change.displaced.push(path)
  change.files.set(path, new MemoryFile(text))
  change.arriving.push(path)
  return { outcome: existing ? 'replaced' : 'written', file }
}

async function sourcesIn(file: string, workspace: Workspace, library: string): Promise<Source[]> {
  const path = toEnginePath(file)
  let text: string
  try {
    text = readClientText(path, workspace.overlay.open(path))
  } catch (error) {
    throw codeOf(error) ? new UsageError(`${file} cannot be read: ${causeOf(error)}.`) : error
  }
  const configuration = await parseClientFile(path, text)
  const { builtIns } = workspace.settings.forFolder(library)
  if (configuration.kind === CONNECTOR_KIND) {
    const { template } = openTemplate(file, 'imported')
    return [{ key: template.name, convert: (to) => finishCopy(template, { builtIns, from: parentOf(path), to }) }]
  }
  const servers = withMisplaced(path, text, serversIn(configuration))
  if (servers.length === 0) {
    throw new Refusal(
      `${baseName(path)} lists no MCP server under "mcpServers", "servers", "mcp_servers" or "context_servers".`,
    )
  }
  if (servers.length > MAX_SERVERS)
    throw new Refusal(`${baseName(path)} lists more than ${formatCount(MAX_SERVERS)} servers.`)
  const from = projectOf(path) ?? parentOf(path)
  return servers.map((server) => ({
    key: server.key,
    project: server.project,
    convert: (to, name) => templateOf(server, name, { builtIns, from, to }),
  }))
}

function templateOf(
  { key, fields, project = '', note }: ListedServer,
  name: string,
  surroundings: Surroundings,
): Finished {
  const { draft, notes, cwd = '' } = fromClient(key, fields)
  const from = toEnginePath(resolve(surroundings.from, project, cwd.replace(/^\$\{\w+\}/, '.')))
  const finished = finishDraft({ ...draft, name }, { ...surroundings, from })
  return { ...finished, notes: [...(note ? [{ message: note }] : []), ...notes, ...finished.notes] }
}
