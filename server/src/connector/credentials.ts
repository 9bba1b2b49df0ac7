// What the app refuses as an embedded credential, exactly. What is a secret is another question: see secrets/find.ts.
import { valueAt } from '../json/json-file'
import type { JsonPath } from '../syntax/json'
import { addressesIn, parseUrl } from './addresses'
import { isCredentialFlag, isCredentialHeader, isCredentialQueryKey } from './credential-names'

interface Detection {
  form: 'login' | 'query' | 'flag' | 'user' | 'token' | 'header'
  /** The flag, key, header or kind of token. Never a value. */
  name: string
  /** How many of the following arguments are its value. */
  following?: number
}

export interface Credential extends Detection {
  path: JsonPath
}

const JWT = /(?<![^=:\s])eyJ[\w-]+\.[\w-]+\.[\w-]+(?!\S)/
const HEADER_FLAG = /^(?:--[Hh](?:eader|EADER)(?:[=\s]+|$)|-H[=\s]*)/

export function credentialsIn(value: unknown): Credential[] {
  const credentials: Credential[] = addressesIn(value).flatMap(({ path, text }) => {
    const found = inUrl(text)
    return found ? { ...found, path } : []
  })
  const list = valueAt(value, ['args'])
  const args = Array.isArray(list) ? list.map((item) => (typeof item === 'string' ? item.trim() : '')) : []
  for (let index = 0; index < args.length; index++) {
    const found = inArgument(args, index)
    if (found) credentials.push({ ...found, path: ['args', index] })
    index += found?.following ?? 0
  }
  return credentials
}

/** Whether the string at `path` is a part of this credential. */
export function isPartOf({ path: [field, at], following = 0 }: Credential, [otherField, other]: JsonPath): boolean {
  if (typeof at !== 'number' || typeof other !== 'number') return field === otherField && at === other
  return field === otherField && other >= at && other <= at + following
}

function inUrl(text: string): Detection | undefined {
  const url = parseUrl(text)
  const key = [...(url?.searchParams.keys() ?? [])].find(isCredentialQueryKey)
  if (key !== undefined) return { form: 'query', name: key }
  return url?.username || url?.password ? { form: 'login', name: url.password ? 'password' : 'user name' } : undefined
}

function inArgument(args: string[], index: number): Detection | undefined {
  const [argument = '', next] = args.slice(index, index + 2)
  const flag = argument.split(/[=:]/, 1)[0] ?? ''
  if (isCredentialFlag(flag)) {
    const takesNext = flag === argument && next !== undefined && !next.startsWith('--')
    return { form: 'flag', name: flag, following: takesNext ? 1 : 0 }
  }
  if (/^-u/i.test(argument) && isLogin(argument.length === 2 ? (next ?? '') : argument.slice(2), argument.length > 2)) {
    return { form: 'user', name: argument.slice(0, 2), following: argument.length === 2 ? 1 : 0 }
  }
  const found = inUrl(argument) ?? inUrl(argument.slice(argument.indexOf('=') + 1)) ?? inHeader(args, index)
  if (found) return found
  const name = JWT.test(argument) ? 'a JWT' : /^Bearer\s/i.test(argument) ? 'a bearer token' : undefined
  return name ? { form: 'token', name } : undefined
}

function isLogin(value: string, isJoined: boolean): boolean {
  if (isJoined) return /^(=|[^-]*:)/.test(value)
  return value.includes(':') && value !== ':' && !/^([a-z]:[\\/]|[a-z][a-z\d+.-]*:\/\/)/i.test(value)
}

/** The app takes all that precedes the first colon for a header's name, so `--auth-url=https://…` counts too. */
function inHeader(args: string[], index: number): Detection | undefined {
  const isAfterFlag = /^(--[Hh](eader|EADER)|-H)$/.test(args[index - 1] ?? '')
  const argument = args[index] ?? ''
  const header = argument.replace(HEADER_FLAG, '')
  const colon = header.indexOf(':')
  if (colon <= 0 || !isCredentialHeader(header.slice(0, colon).trim())) return undefined
  const hasValue = colon < header.length - 1
  const valueFollows = (isAfterFlag || header !== argument) && args.slice(index + 1).some((later) => later !== '')
  if (!hasValue && !valueFollows) return undefined
  const name = /^[\w-]*/.exec(header)?.[0] ?? ''
  const following = hasValue ? 0 : /^(Bearer|Basic)$/i.test(args[index + 1] ?? '') && args[index + 2] ? 2 : 1
  return { form: name.startsWith('-') ? 'flag' : 'header', name, following }
}
