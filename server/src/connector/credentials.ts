import { findSecrets } from '../core/secrets'
import { valueAt } from '../json/json-file'
import type { JsonPath } from '../syntax/json'
import { addressesIn, parseUrl } from './addresses'
import { isCredentialFlag, isCredentialHeader, isCredentialQueryKey, isCredentialVariable } from './credential-names'
import { PLACEHOLDER_PATTERN, variableNameOf } from './template'

interface Detection {
  form: 'login' | 'query' | 'flag' | 'user' | 'token' | 'header' | 'assignment'
  /** The flag, key, header or kind of token. Never a value. */
  name: string
  /** The environment variable that could take its place. */
  variable: string
  /** The string without the credential, or the arguments that have to go with it. */
  removal: { rewrite: string } | { first: number; last: number }
}

export interface Credential extends Detection {
  path: JsonPath
}

const JWT = /(?<![^=:\s])eyJ[\w-]+\.[\w-]+\.[\w-]+(?!\S)/
const HEADER_FLAG = /^(?:--header(?:[=\s]+|$)|-H[=\s]*)/

/** What the app refuses as an embedded credential. */
export function credentialsIn(value: unknown): Credential[] {
  const inUrls = addressesIn(value).flatMap(({ path, text }) => {
    const found = inUrl(text)
    return found ? { ...found, path } : []
  })
  return [...inUrls, ...scanArguments(value, inArgument)]
}

/** Secrets in the arguments that the app lets through. */
export function overlookedSecretsIn(value: unknown): Credential[] {
  const refused = scanArguments(value, inArgument)
  const isRefused = (index: number): boolean =>
    refused.some(({ path, removal }) => path[1] === index || ('last' in removal && removal.last === index))
  return scanArguments(value, (args, index) => (isRefused(index) ? undefined : overlooked(args, index)))
}

function scanArguments(value: unknown, detect: (args: string[], index: number) => Detection | undefined): Credential[] {
  const list = valueAt(value, ['args'])
  const args = Array.isArray(list) ? list.map((item) => (typeof item === 'string' ? item.trim() : '')) : []
  const credentials: Credential[] = []
  for (let index = 0; index < args.length; index++) {
    const found = detect(args, index)
    if (!found) continue
    const last = 'last' in found.removal ? found.removal.last : index
    const named = PLACEHOLDER_PATTERN.exec(args.slice(index, last + 1).join(' '))?.[1]
    const variable = named && found.form !== 'login' ? variableNameOf(named) : found.variable
    credentials.push({ ...found, variable, path: ['args', index] })
    index = last
  }
  return credentials
}

function inUrl(text: string, before = ''): Detection | undefined {
  const url = parseUrl(text)
  if (!url) return undefined
  const key = [...url.searchParams.keys()].find(isCredentialQueryKey)
  if (key === undefined && !url.username && !url.password) return undefined
  // Cut from the text, since writing the URL anew would re-encode the rest of it.
  const isKept = (pair: string): boolean => ![...new URLSearchParams(pair).keys()].some(isCredentialQueryKey)
  const rewrite = text
    .replace(/^([^:]*:[/\\]*)[^/?#]*@/, (whole, scheme: string) => (url.username || url.password ? scheme : whole))
    .replace(/\?([^#]*)/, (_, query: string) => `?${query.split('&').filter(isKept).join('&')}`.replace(/^\?$/, ''))
  const removal = { rewrite: before + rewrite }
  if (key !== undefined) return { form: 'query', name: key, variable: variableNameOf(key), removal }
  const name = url.password ? 'password' : 'user name'
  return { form: 'login', name, variable: variableNameOf(`${url.protocol} ${name}`), removal }
}

function inArgument(args: string[], index: number): Detection | undefined {
  const [argument = '', next] = args.slice(index, index + 2)
  const alone = { first: index, last: index }
  const withNext = { first: index, last: index + 1 }

  const flag = argument.split(/[=:]/, 1)[0] ?? ''
  if (isCredentialFlag(flag)) {
    const takesNext = flag === argument && next !== undefined && !next.startsWith('--')
    return { form: 'flag', name: flag, variable: variableNameOf(flag), removal: takesNext ? withNext : alone }
  }
  if (/^-u/i.test(argument) && isLogin(argument.length === 2 ? (next ?? '') : argument.slice(2), argument.length > 2)) {
    const removal = argument.length === 2 ? withNext : alone
    return { form: 'user', name: argument.slice(0, 2), variable: 'CREDENTIALS', removal }
  }
  const afterEquals = argument.indexOf('=') + 1
  const url = inUrl(argument) ?? inUrl(argument.slice(afterEquals), argument.slice(0, afterEquals))
  const found = url ?? inHeader(args, index)
  if (found) return found
  const name = JWT.test(argument) ? 'a JWT' : /^Bearer\s/i.test(argument) ? 'a bearer token' : undefined
  return name ? tokenAt(args, index, name) : undefined
}

function isLogin(value: string, isJoined: boolean): boolean {
  if (/^=?([a-z]:[\\/]|[a-z][a-z\d+.-]*:\/\/)/i.test(value)) return false
  return isJoined ? /^(=.*|[^-]*):/.test(value) : value.includes(':') && value !== ':'
}

/** The app takes all that precedes the first colon for a header's name, so `--auth-url=https://…` counts too. */
function inHeader(args: string[], index: number): Detection | undefined {
  const isAfterFlag = /^(--header|-H)$/.test(args[index - 1] ?? '')
  const argument = args[index] ?? ''
  const header = argument.replace(HEADER_FLAG, '')
  const colon = header.indexOf(':')
  if (colon <= 0 || !isCredentialHeader(header.slice(0, colon).trim())) return undefined
  const hasValue = colon < header.length - 1
  const valueFollows = (isAfterFlag || header !== argument) && args.slice(index + 1).some((later) => later !== '')
  if (!hasValue && !valueFollows) return undefined
  const name = /^[\w-]*/.exec(header)?.[0] ?? ''
  const last = hasValue ? index : index + (/^(Bearer|Basic)$/i.test(args[index + 1] ?? '') && args[index + 2] ? 2 : 1)
  const removal = { first: isAfterFlag ? index - 1 : index, last }
  return { form: name.startsWith('-') ? 'flag' : 'header', name, variable: variableNameOf(name) || 'TOKEN', removal }
}

/** A bare token goes with the flag that it is the value of. */
function tokenAt(args: string[], index: number, name: string): Detection {
  const argument = args[index] ?? ''
  const assigned = /^([A-Za-z_]\w*)=/.exec(argument)?.[1]
  if (assigned) return { ...assignmentAt(args, index, assigned), form: 'token', name }
  const ownFlag = /^--?[\w-]+(?==)/.exec(argument)?.[0]
  const earlierFlag = ownFlag ? undefined : /^--[\w-]+$/.exec(args[index - 1] ?? '')?.[0]
  const variable = variableNameOf(ownFlag ?? earlierFlag ?? 'token')
  return { form: 'token', name, variable, removal: { first: earlierFlag ? index - 1 : index, last: index } }
}

/** After Docker's `-e`, a bare name passes the variable on. */
function assignmentAt(args: string[], index: number, name: string): Detection {
  const isPassedOn = /^(-e|--env)$/.test(args[index - 1] ?? '')
  const removal = isPassedOn ? { rewrite: name } : { first: index, last: index }
  return { form: 'assignment', name, variable: name, removal }
}

function overlooked(args: string[], index: number): Detection | undefined {
  const argument = args[index] ?? ''
  const [token] = findSecrets(argument)
  if (token) return tokenAt(args, index, token.kind)
  const [, flag, name] = /^(--env=)?([A-Z_][A-Z0-9_]*)=(?!\$|(?:true|false|none|[01])$)./.exec(argument) ?? []
  if (!name || !isCredentialVariable(name)) return undefined
  return { ...assignmentAt(args, index, name), ...(flag && { removal: { rewrite: flag + name } }) }
}

/** The entry of `required_secrets` that can stand in for a credential, where the template can have one. */
export function standInFor(
  { path, form, name, variable }: Credential,
  value: unknown,
): { list: 'environment' | 'headers'; name: string } | undefined {
  if (valueAt(value, ['transport']) === 'stdio') {
    return path[0] === 'args' ? { list: 'environment', name: variable } : undefined
  }
  if (path[0] !== 'url' || valueAt(value, ['oauth']) !== undefined) return undefined
  return { list: 'headers', name: form === 'query' && /key$/i.test(name) ? 'X-Api-Key' : 'Authorization' }
}
