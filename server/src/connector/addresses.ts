import { valueAt } from '../json/json-file'
import type { JsonPath } from '../syntax/json'

const ADDRESS_PATHS: JsonPath[] = [
  ['url'],
  ['oauth', 'client_metadata_url'],
  ['oauth', 'authorization_server_url'],
  ['oauth', 'redirect_uri'],
]

export interface Address {
  path: JsonPath
  text: string
  url: URL | undefined
  /** Why the app refuses it, credentials apart. */
  fault?: 'unreadable' | 'scheme' | 'redirect'
}

export const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined)

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost\.?|127(\.\d+){3}|\[::1\])$/.test(hostname)

/** The URL fields of a template, whatever else is wrong with it. */
export function addressesIn(value: unknown): Address[] {
  return ADDRESS_PATHS.flatMap((path) => {
    const text = valueAt(value, path)
    if (typeof text !== 'string' || text === '') return []
    const url = parseUrl(text)
    return { path, text, url, fault: faultOf(url, path.includes('redirect_uri')) }
  })
}

function faultOf(url: URL | undefined, isRedirect: boolean): Address['fault'] {
  if (isRedirect) return url?.protocol === 'http:' && url.hostname === '127.0.0.1' && !url.hash ? undefined : 'redirect'
  if (!url) return 'unreadable'
  return url.protocol === 'http:' || url.protocol === 'https:' ? undefined : 'scheme'
}
