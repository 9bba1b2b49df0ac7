import { Refusal } from '../../core/errors'
import { listOf, quote } from '../../core/phrases'
import { valueAt } from '../../json/json-file'
import { isMap } from '../../syntax/yaml-block'
import { CONNECTOR_KIND, type OAuth, type Template, type Transport, connectorNameOf, transportMeant } from '../template'
import type { Configuration } from './client-file'
import { CLIENTS, type Note, type OAuthField } from './clients'

/** Every server of a client's file, by the name that it has there. */
export function serversIn(configuration: Configuration): [string, unknown][] {
  const { mcp, projects } = configuration
  // VS Code's settings nest them under "mcp", and Claude Code's user file keeps some for each project.
  const holders = [configuration, mcp, ...(isMap(projects) ? Object.values(projects) : [])]
  const keys = new Set(Object.values(CLIENTS).map(({ serversKey }) => serversKey))
  const tables = holders.flatMap((holder) => [...keys].map((key) => valueAt(holder, [key])))
  const servers = [...tables, configuration['mcp.servers']].filter(isMap).flatMap((table) => Object.entries(table))
  return [
    ...new Map(
      servers.map((server) => [
        JSON.stringify(server, (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value)),
        server,
      ]),
    ).values(),
  ]
}

/** An entry that remembers which of its fields were asked for, so that the others can be reported. */
class Entry {
  readonly #taken = new Set<string>()

  constructor(private readonly fields: Record<string, unknown>) {}

  take(...path: string[]): unknown {
    this.#taken.add(path.join('.'))
    return valueAt(this.fields, path) ?? undefined
  }

  /** The keys of a block of values. */
  names(key: string): string[] {
    const block = this.take(key) ?? {}
    if (!isMap(block)) throw new Refusal(`Its "${key}" is not a table of names and values.`)
    return Object.keys(block)
  }

  left(): string[] {
    return Object.entries(this.fields)
      .filter(([key]) => !this.#taken.has(key))
      .flatMap(([key, value]) => {
        if (!isMap(value) || (key !== 'oauth' && key !== 'auth' && Object.keys(value).length > 0)) return key
        return Object.keys(value).map((inner) => `${key}.${inner}`)
      })
      .filter((label) => !this.#taken.has(label))
  }
}

/** A draft that has still to be checked: its values are as the file had them, but for the secrets. */
export function fromClient(key: string, fields: unknown): { draft: Template; notes: Note[] } {
  if (!isMap(fields)) throw new Refusal('Its entry is not an object.')
  const entry = new Entry(fields)
  const notes: Note[] = []
  const transport = transportOf(entry, fields, notes)
  const draft = {
    schema_version: 1,
    kind: CONNECTOR_KIND,
    name: connectorNameOf(key),
    display_name: key.trim() || 'Connector',
    description: entry.take('description') || undefined,
    transport,
    ...(transport === 'stdio' ? localFields(entry) : remoteFields(entry, fields, notes)),
  } as Template
  const lost = entry.left()
  if (lost.length > 0)
    notes.push({
      message: `A template has no place for ${listOf(
        lost.map((label) => quote(label)),
        'or',
      )}.`,
      lost,
    })
  return { draft, notes }
}

function transportOf(
  entry: Entry,
  { command, url, httpUrl, serverUrl }: Record<string, unknown>,
  notes: Note[],
): Transport {
  const type = entry.take('type') ?? entry.take('transport')
  if (type !== undefined) {
    const transport = typeof type === 'string' ? transportMeant(type) : undefined
    if (!transport) throw new Refusal('Its "type" is none of stdio, http and sse.')
    return transport
  }
  if (command !== undefined) return 'stdio'
  if ((url ?? httpUrl ?? serverUrl) === undefined) throw new Refusal('It has neither a "command" nor a "url".')
  if (typeof url === 'string' && /\/sse\/?(\?|$)/.test(url)) {
    notes.push({
      message:
        'It names no transport, so it is taken for streamable_http. Its URL suggests "sse": test the connection.',
    })
  }
  return 'streamable_http'
}

function localFields(entry: Entry): object {
  const args = entry.take('args') ?? []
  if (!Array.isArray(args)) throw new Refusal('Its "args" is not a list.')
  const passedOn = [entry.take('env_vars') ?? []].flat().map((variable) => valueAt(variable, ['name']) ?? variable)
  return {
    command: entry.take('command'),
    args: args.map((item: unknown) => (['number', 'bigint', 'boolean'].includes(typeof item) ? String(item) : item)),
    required_secrets: { environment: [...entry.names('env'), ...passedOn] },
  }
}

function remoteFields(entry: Entry, fields: Record<string, unknown>, notes: Note[]): object {
  const url = entry.take('httpUrl') ?? entry.take('url') ?? entry.take('serverUrl')
  const bearer = entry.take('bearer_token_env_var') ?? entry.take('bearer_token')
  const headers = ['headers', 'http_headers', 'env_http_headers'].flatMap((key) => entry.names(key))
  if (bearer !== undefined) headers.unshift('Authorization')
  const usesOAuth = [fields.oauth, fields.auth].some(isMap) || fields.scopes !== undefined
  // A template has one or the other. The OAuth fields stay untaken, and so are reported.
  if (!usesOAuth || headers.length > 0 || entry.take('oauth', 'enabled') === false)
    return { url, required_secrets: { headers } }
  return { url, ...oauthFields(entry, notes) }
}

function oauthFields(entry: Entry, notes: Note[]): Pick<Template, 'oauth' | 'required_secrets'> {
  const take = (field: OAuthField): unknown =>
    Object.values(CLIENTS).reduce<unknown>(
      (found, { oauth }) => found ?? (oauth[field] && entry.take(...oauth[field])),
      undefined,
    )
  const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined)
  const scopes = take('scopes')
  const issuer =
    textOf(take('authorization_server_url')) ??
    textOf(entry.take('oauth', 'authServerMetadataUrl'))?.replace(/\/\.well-known\/[\w-]+/, '')
  const oauth: OAuth = {
    authorization_server_url: issuer,
    scopes: Array.isArray(scopes) ? (scopes as string[]) : textOf(scopes)?.split(' ').filter(Boolean),
  }
  const [id, redirect] = [textOf(take('client_id')), textOf(take('redirect_uri'))]
  const hasSecret = (take('client_secret') ?? entry.take('oauth', 'client_secret')) !== undefined
  if (id && issuer) {
    return {
      oauth: { ...oauth, client_id: id, redirect_uri: redirect },
      ...(hasSecret && { required_secrets: { oauth_client_secret: true } }),
    }
  }
  const registration = {
    'oauth.client_id': id,
    'oauth.redirect_uri': redirect,
    'required_secrets.oauth_client_secret': hasSecret,
  }
  const lost = Object.entries(registration).flatMap(([label, value]) => (value ? label : []))
  if (lost.length > 0) {
    const message = `Left out: ${listOf(lost)}. A registered OAuth client needs both oauth.client_id and oauth.authorization_server_url, and this file does not give both.`
    notes.push({ message, lost })
  }
  return { oauth }
}
