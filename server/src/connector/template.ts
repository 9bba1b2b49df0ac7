import { KiB } from '../core/phrases'

export const CONNECTOR_KIND = 'open-science.connector'
export const MAX_TEMPLATE_BYTES = 256 * KiB

export type Transport = 'stdio' | 'streamable_http' | 'sse'

export interface OAuth {
  client_metadata_url?: string
  authorization_server_url?: string
  client_id?: string
  scopes?: string[]
  redirect_uri?: string
}

/** A template that has passed its schema. */
export interface Template {
  schema_version: 1
  kind: typeof CONNECTOR_KIND
  name: string
  display_name: string
  description?: string
  transport: Transport
  command?: string
  args?: string[]
  url?: string
  required_secrets?: { environment?: string[]; headers?: string[]; oauth_client_secret?: true }
  oauth?: OAuth
}

/** Where a transport's secrets are listed. */
export const secretListOf = (transport: unknown): 'environment' | 'headers' =>
  transport === 'stdio' ? 'environment' : 'headers'

/** The transport that a client's spelling, such as `http` or `streamableHttp`, stands for. */
export function transportMeant(spelling: string): Transport | undefined {
  const letters = spelling.toLowerCase().replace(/[^a-z]/g, '')
  if (letters === 'stdio' || letters === 'sse') return letters
  return letters === 'http' || letters === 'streamablehttp' ? 'streamable_http' : undefined
}

/** The name that the app gives to a client's server. */
export const connectorNameOf = (text: string): string =>
  /^[a-z0-9-]{1,64}$/.test(text)
    ? text
    : text
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-/, '')
        .slice(0, 64)
        .replace(/-$/, '') || 'connector'

/** `X-Api-Key` and `--apiKey` as names that a shell can set. */
export const variableNameOf = (text: string): string =>
  text
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toUpperCase()
    .replace(/[^A-Z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
    .replace(/^(?=\d)/, '_')

export const isVariableName = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name)
export const isHeaderName = (name: string): boolean => /^[A-Za-z0-9][A-Za-z0-9-]*$/.test(name)

/** The variable that holds a header's whole value. The Connector's name keeps two servers' `Authorization` apart. */
export const headerVariableOf = ({ name }: Template, header: string): string => variableNameOf(`${name} ${header}`)

/** Its keys in the order of the format, with no repeat in a set and nothing that is empty. */
export function templateText(template: Template): string {
  const { schema_version, kind, name, display_name, description, transport, command, url } = template
  const setOf = (names?: string[]): string[] | undefined => (names?.length ? [...new Set(names)] : undefined)
  const { environment, headers, oauth_client_secret } = template.required_secrets ?? {}
  const secrets = { environment: setOf(environment), headers: setOf(headers), oauth_client_secret }
  const clean = {
    ...{ schema_version, kind, name, display_name, description, transport, command },
    args: transport === 'stdio' && template.args?.length ? template.args : undefined,
    url,
    required_secrets: Object.values(secrets).some(Boolean) ? secrets : undefined,
    oauth: template.oauth && { ...template.oauth, scopes: setOf(template.oauth.scopes) },
  }
  return `${JSON.stringify(clean, null, 2)}\n`
}
