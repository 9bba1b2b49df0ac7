import { Refusal } from '../../core/errors'
import { listOf } from '../../core/phrases'
import { type Template, headerVariableOf, variableNameOf } from '../template'
import { CLIENTS, type Client, type ClientId, type Note, type OAuthField } from './clients'

type Fields = Record<string, unknown>

/** A template as one client's server entry. */
export interface ClientEntry {
  client: Client
  name: string
  fields: Fields
  /** VS Code's password prompts. */
  inputs: { id: string }[]
  notes: Note[]
}

export function toClient(template: Template, id: ClientId): ClientEntry {
  const client = CLIENTS[id]
  const { name, transport, command, args, url } = template
  const type = client.types[transport]
  if (type === undefined) {
    throw new Refusal(
      client.types.streamable_http === undefined
        ? `The file of ${client.label} holds only local servers, so this ${transport} Connector cannot be written there. Add its URL as a custom connector in the settings of ${client.label}.`
        : `${client.label} has no SSE transport, so it cannot use this Connector. If the server also offers streamable HTTP, use that address.`,
    )
  }
  const reach = transport === 'stdio' ? { command, ...(args?.length && { args }) } : { url }
  const entry: ClientEntry = { client, name, fields: { ...(type && { type }), ...reach }, inputs: [], notes: [] }
  addSecrets(entry, template, id === 'generic')
  addOAuth(entry, template)

  if (transport === 'sse' && type === null) {
    const message = `${client.label} has no setting for SSE, and will try each transport until one connects.`
    entry.notes.push({ message, lost: ['transport'] })
  }
  if (
    Object.values(reach)
      .flat()
      .some((text) => client.expands?.test(String(text)))
  ) {
    entry.notes.push({
      message: `${client.label} will take the "$" in the command, arguments or URL for a variable, and replace it.`,
    })
  }
  const lost = ['display_name', ...(template.description === undefined ? [] : ['description'])]
  entry.notes.push({ message: `A client's file has no place for ${listOf(lost, 'or')}.`, lost })
  return entry
}

function addSecrets(entry: ClientEntry, template: Template, keepsHeaderNames: boolean): void {
  const { client, fields, notes } = entry
  const isLocal = template.transport === 'stdio'
  const names = [...new Set(isLocal ? template.required_secrets?.environment : template.required_secrets?.headers)]
  if (names.length === 0) return
  const variableOf = (name: string): string => (isLocal || keepsHeaderNames ? name : headerVariableOf(template, name))
  const mapped = (valueOf: (name: string) => string): Fields =>
    Object.fromEntries(names.map((name) => [name, valueOf(name)]))
  const block = isLocal ? 'env' : 'headers'
  const { secrets } = client

  if (secrets === 'literal') {
    fields[block] = mapped((name) => `<your ${name}>`)
    notes.push({
      message: `${client.label} does not fill in placeholders. Write the value of ${listOf(names)} into its file, and keep that file private.`,
    })
  } else if (secrets === 'prompt') {
    entry.inputs = names.map((name) => ({
      type: 'promptString',
      id: `${template.name}.${name}`,
      description: `${name} for ${template.name}`,
      password: true,
    }))
    fields[block] = mapped((name) => `\${input:${template.name}.${name}}`)
  } else {
    if (secrets !== 'by-name') fields[block] = mapped((name) => secrets.placeholder(variableOf(name)))
    else if (isLocal) fields.env_vars = names
    else fields.env_http_headers = mapped(variableOf)
    const whole = isLocal ? '' : ' Give the whole value of a header, with any "Bearer ".'
    notes.push({ message: `Set ${listOf(names.map(variableOf))} in the environment of the client.${whole}` })
  }
}

function addOAuth({ client, fields, notes }: ClientEntry, { name, oauth, required_secrets }: Template): void {
  if (!oauth) return
  const secretVariable = variableNameOf(`${name} client secret`)
  const values: Partial<Record<OAuthField, unknown>> = {
    ...oauth,
    scopes: oauth.scopes?.length ? (client.joinsScopes ? oauth.scopes.join(' ') : oauth.scopes) : undefined,
    client_secret: required_secrets?.oauth_client_secret,
  }
  if (values.client_secret && client.oauth.client_secret && typeof client.secrets === 'object') {
    values.client_secret = client.secrets.placeholder(secretVariable)
    notes.push({ message: `Set ${secretVariable} to the OAuth client secret, in the environment of the client.` })
  }
  if (client.oauthSwitch) put(fields, client.oauthSwitch, true)

  const given = (Object.keys(values) as OAuthField[]).filter((field) => values[field] !== undefined)
  const lost = given.flatMap((field) => {
    const place = client.oauth[field]
    if (place) put(fields, place, values[field])
    return place ? [] : field === 'client_secret' ? 'required_secrets.oauth_client_secret' : `oauth.${field}`
  })
  const signIn = 'Sign in from the client, and enter there whatever it asks for.'
  if (lost.length === given.length && !client.oauthSwitch) {
    notes.push({
      message: `OAuth is left out: ${client.label} has no place for these settings. ${signIn}`,
      lost: ['oauth', ...lost],
    })
  } else if (lost.length > 0) {
    notes.push({
      message: `Part of OAuth is left out: ${client.label} has no place for ${listOf(lost, 'or')}. ${signIn}`,
      lost,
    })
  }
}

function put(fields: Fields, [key = '', inner]: string[], value: unknown): void {
  fields[key] = inner === undefined ? value : { ...(fields[key] as Fields | undefined), [inner]: value }
}
