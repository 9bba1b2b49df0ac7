// People add to a server's entry by hand: a key in place of its placeholder, a timeout, tools that need no approval.
import { isDeepStrictEqual } from 'node:util'
import { quotePaths } from '../../core/phrases'
import { valueAt } from '../../json/json-file'
import { isMap } from '../../syntax/yaml-block'
import type { Note } from './clients'
import type { ClientEntry } from './to-client'

type Fields = ClientEntry['fields']

/** The entry's fields, with the values that the user has typed over its placeholders. */
export function withTypedSecrets({ client, fields }: ClientEntry, earlier: unknown): Fields {
  if (client.secrets !== 'literal' || !isMap(fields.env)) return fields
  const env = Object.entries(fields.env).map(([name, blank]) => [name, valueAt(earlier, ['env', name]) ?? blank])
  return { ...fields, env: Object.fromEntries(env) as Fields }
}

const holds = (whole: unknown, part: unknown): boolean =>
  isMap(whole) && isMap(part)
    ? Object.entries(part).every(([key, value]) => holds(whole[key], value))
    : isDeepStrictEqual(whole, part)

/** Whether an entry starts the same server in the same way, whatever has been added to it. */
export const isSameServer = (earlier: unknown, fields: Fields): boolean =>
  isMap(earlier) &&
  holds({ type: 'stdio', ...earlier }, fields) &&
  isDeepStrictEqual(earlier.args ?? [], fields.args ?? [])

const keysMissingFrom = (next: unknown, earlier: unknown): string[] =>
  Object.entries(isMap(earlier) ? earlier : {}).flatMap(([key, value]) => {
    const kept = valueAt(next, [key])
    return kept === undefined ? key : keysMissingFrom(kept, value).map((inner) => `${key}.${inner}`)
  })

export function droppedNotes(earlier: unknown, fields: Fields): Note[] {
  const keys = keysMissingFrom(fields, earlier)
  return keys.length > 0
    ? [{ message: `The entry that was replaced also had ${quotePaths(keys)}. Add again what you still need.` }]
    : []
}
