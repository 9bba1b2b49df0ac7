import { Refusal } from '../../core/errors'
import { listOf, quote } from '../../core/phrases'
import { valueAt } from '../../json/json-file'
import { isMap } from '../../syntax/yaml-block'
import { CommandText } from '../command-text'
import { placeholdersIn } from '../placeholders'
import { secretsIn } from '../secrets/find'
import { mayNameSecret } from '../secrets/likelihood'
import { CONNECTOR_KIND, type OAuth, type Template, type Transport, connectorNameOf, transportMeant } from '../template'
import { CLIENTS, type Note, type OAuthField } from './clients'

/** The objects in an entry whose fields are taken one by one. */
const READ_BY_FIELD = ['oauth', 'auth', 'command']

/** An entry that remembers which of its fields were asked for, so that the others can be reported. */
class Entry {
  /** The variables and headers whose values were plain settings, by their paths. */
  readonly settings: [block: string, name: string][] = []
  readonly #taken = new Set<string>()

  constructor(private readonly fields: Record<string, unknown>) {}

  take(...path: string[]): unknown {
    this.#taken.add(path.join('.'))
    return valueAt(this.fields, path) ?? undefined
  }

  text(...path: string[]): string | undefined {
    const value = this.take(...path)
    if (value !== undefined && typeof value !== 'string') throw new Refusal(`Its "${path.join('.')}" is not a string.`)
    return value?.trim() || undefined
  }

  /** The keys of a block of values. A `null` says that a variable is not set. */
  names(...path: string[]): string[] {
    const key = path.join('.')
    const block = this.take(...path) ?? {}
    if (!isMap(block)) throw new Refusal(`Its "${key}" is not a table of names and values.`)
    const names = Object.keys(block).filter((name) => block[name] !== null)
    for (const name of names) if (isSetting(name, block[name])) this.settings.push([key, name])
    return names
  }

  left(): string[] {
    return Object.entries(this.fields)
      .filter(([key]) => !this.#taken.has(key))
      .flatMap(([key, value]) => {
        if (!isMap(value) || (!READ_BY_FIELD.includes(key) && Object.keys(value).length > 0)) return key
        return Object.keys(value).map((inner) => `${key}.${inner}`)
      })
      .filter((label) => !this.#taken.has(label))
  }
}

/** Whether a user of the template would miss the value: it is no secret, and the file did not leave it open either. */
function isSetting(name: string, value: unknown): boolean {
  const [placeholder] = placeholdersIn(String(value))
  const isSecret = mayNameSecret(name) || secretsIn(new CommandText([name, String(value)])).length > 0
  return !isSecret && value !== '' && (!placeholder || Boolean(placeholder.fallback))
}

export interface Draft {
  /** Its strings are as the file had them, so they may still hold secrets. */
  draft: Template
  notes: Note[]
  /** The folder that the client starts it in, where the entry names one. */
  cwd?: string
}

export function fromClient(key: string, fields: unknown): Draft {
  if (!isMap(fields)) throw new Refusal('Its entry is not an object.')
  const entry = new Entry(fields)
  const notes: Note[] = []
  const transport = transportOf(entry, fields, notes)
  const draft = {
    schema_version: 1,
    kind: CONNECTOR_KIND,
    name: connectorNameOf(key),
    display_name: key.trim() || 'Connector',
    description: entry.text('description'),
    transport,
    ...(transport === 'stdio' ? localFields(entry, fields) : remoteFields(entry, fields, notes)),
  } as Template
  const lost = entry.left()
  const places = listOf(
    lost.map((label) => quote(label)),
    'or',
  )
  if (lost.length > 0) notes.push({ message: `A template has no place for ${places}.`, lost })
  if (entry.settings.length > 0) notes.push(noteOnSettings(entry.settings))
  return { draft, notes, cwd: typeof fields.cwd === 'string' ? fields.cwd : undefined }
}

function noteOnSettings(settings: Entry['settings']): Note {
  const names = listOf(settings.map(([, name]) => name))
  const [values, it] = settings.length === 1 ? [`value of ${names} was`, 'it'] : [`values of ${names} were`, 'them']
  return {
    message: `The ${values} dropped, since a template holds only names. Each user is asked for ${it}, so say in "description" what to enter, or take ${it} out of required_secrets if the server's default will do.`,
    lost: settings.map((path) => path.join('.')),
  }
}

function transportOf(
  entry: Entry,
  { command, url, httpUrl, serverUrl }: Record<string, unknown>,
  notes: Note[],
): Transport {
  const type = entry.take('type') ?? entry.take('transport')
  // Gemini CLI goes by this key, whatever the type says.
  if (typeof httpUrl === 'string') return 'streamable_http'
  if (type !== undefined && type !== 'remote' && type !== 'url') {
    const transport = type === 'local' ? 'stdio' : typeof type === 'string' ? transportMeant(type) : undefined
    if (!transport) throw new Refusal('Its "type" is none of stdio, http and sse.')
    return transport
  }
  if (command !== undefined) return 'stdio'
  if ((url ?? serverUrl) === undefined) throw new Refusal('It has neither a "command" nor a "url".')
  if (typeof url === 'string' && /\/sse\/?(\?|$)/.test(url)) {
    notes.push({
      message:
        'It names no transport, so the template uses "streamable_http", although its URL suggests "sse". Test the connection, and change "transport" if it fails.',
    })
  }
  return 'streamable_http'
}

function localFields(entry: Entry, fields: Record<string, unknown>): object {
  // Zed's older form keeps the program, its arguments and its variables inside "command".
  const isNested = isMap(fields.command)
  const within = isNested ? ['command'] : []
  const given = entry.take(...within, 'args') ?? []
  if (!Array.isArray(given)) throw new Refusal('Its "args" is not a list.')
  // Some clients give the program and its arguments as one list.
  const [command = '', ...args] = [
    Array.isArray(fields.command)
      ? entry.take('command')
      : (entry.text(...within, isNested ? 'path' : 'command') ?? ''),
    given,
  ]
    .flat()
    .map(wordOf)
  if (command === '') throw new Refusal(isNested ? 'Its "command" has no "path".' : 'It has no "command".')
  const passedOn = [entry.take('env_vars') ?? []]
    .flat()
    .map((variable) => wordOf(valueAt(variable, ['name']) ?? variable))
  return {
    command,
    args,
    required_secrets: { environment: [...entry.names(...within, 'env'), ...entry.names('environment'), ...passedOn] },
  }
}

function wordOf(item: unknown): string {
  if (typeof item !== 'string' && typeof item !== 'number' && typeof item !== 'bigint' && typeof item !== 'boolean')
    throw new Refusal('One of its arguments or variables is not a string.')
  return String(item)
}

function remoteFields(entry: Entry, fields: Record<string, unknown>, notes: Note[]): object {
  const url = entry.text('httpUrl') ?? entry.text('url') ?? entry.text('serverUrl')
  const bearer = entry.take('bearer_token_env_var') ?? entry.take('bearer_token')
  const headers = [
    ...entry.names('headers'),
    ...entry.names('http_headers'),
    ...Object.keys(entry.take('env_http_headers') ?? {}),
  ]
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
    scopes: Array.isArray(scopes) ? scopes.map(wordOf) : textOf(scopes)?.split(' ').filter(Boolean),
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
