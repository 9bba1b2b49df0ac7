import type { Found } from './findings'

const ADDRESS =
  /\b(?:https?|ftps?|wss?):\/\/(?:[^\s/@"'`]{1,200}@)?(localhost|(?:[a-z0-9-]{1,63}\.){1,8}[a-z0-9-]{1,63})(?![\w{$%-]|\.[\w{$])/gi

/** These stand in code as the names of XML vocabularies, and are never fetched. */
const NAMESPACES = /^(?:www\.w3\.org|schemas\.[\w.]+|purl\.org|json-schema\.org|schema\.org|ns\.adobe\.com|xmlns\.com)$/

/** The hosts of the addresses in code that has no comments left. */
export const hostsIn = (code: string): Found['needs'] =>
  [...(code.includes('://') ? code.matchAll(ADDRESS) : [])].flatMap(({ index: at, 1: host = '' }) => {
    const name = host.toLowerCase()
    return NAMESPACES.test(name) ? [] : { kind: 'host' as const, name, at }
  })
