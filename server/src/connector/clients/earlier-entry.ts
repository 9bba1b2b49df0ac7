// People add to a server's entry by hand: a key in place of its placeholder, a timeout, tools that need no approval.
import { isDeepStrictEqual } from 'node:util'
import { quotePaths } from '../../core/phrases'
import { isStandIn } from '../../core/secret-values'
import { valueAt } from '../../json/json-file'
import { isMap } from '../../syntax/yaml-block'
import { isPlaceholder } from '../secrets/likelihood'
import type { Note } from './clients'
import type { ClientEntry } from './to-client'

type Fields = ClientEntry['fields']

/** A weak key such as `test-lab-42` has the words of a placeholder, but a placeholder seldom has a digit. */
const isTyped = (value: unknown): boolean =>
  typeof value === 'string' && !isPlaceholder(value) && (!isStandIn(value) || /^[^$]*\d/.test(value))

/** The servers on the network that an entry names, in its address or in an argument. */
const sitesOf = (entry: unknown): string =>
  JSON.stringify([valueAt(entry, ['url']), valueAt(entry, ['args'])])
    .match(/\b\w{2,20}:\/\/[^/"]+/g)
    ?.join() ?? ''

/**
 * The entry's fields, with the values of its secrets that the earlier one held. The file may be their only copy.
 * None is kept where it would be sent to another site.
 */
export function withTypedSecrets({ fields }: ClientEntry, earlier: unknown): { fields: Fields; kept: string[] } {
  const block = fields.url === undefined ? 'env' : 'headers'
  const blanks = isMap(fields[block]) ? fields[block] : {}
  const names = Array.isArray(fields.env_vars) ? (fields.env_vars as string[]) : Object.keys(blanks)
  const isSameSite = sitesOf(earlier) === sitesOf(fields)
  const kept = isSameSite ? names.filter((name) => isTyped(valueAt(earlier, [block, name]))) : []
  const values = Object.fromEntries(kept.map((name) => [name, valueAt(earlier, [block, name])]))
  return { fields: kept.length > 0 ? { ...fields, [block]: { ...blanks, ...values } } : fields, kept }
}

export const keptNotes = (names: readonly string[]): Note[] =>
  names.length > 0
    ? [
        {
          message: `The file still holds the value of ${quotePaths(names)} that it had. So you need not set that, but must keep the file private.`,
        },
      ]
    : []

const holds = (whole: unknown, part: unknown): boolean =>
  isMap(whole) && isMap(part)
    ? Object.entries(part).every(([key, value]) => holds(whole[key], value))
    : isDeepStrictEqual(whole, part)

/** Whether an entry starts the same server in the same way, whatever has been added to it. */
export const isSameServer = (earlier: unknown, fields: Fields): boolean =>
  isMap(earlier) &&
  holds({ type: 'stdio', ...earlier }, fields) &&
  isDeepStrictEqual(earlier.args ?? [], fields.args ?? [])

/** The settings of `earlier` that `next` lacks or has another value for. */
const lostFrom = (earlier: unknown, next: unknown): { key: string; isReplaced: boolean }[] =>
  Object.entries(isMap(earlier) ? earlier : {}).flatMap(([key, value]) => {
    const now = valueAt(next, [key])
    if (isMap(value) && isMap(now)) return lostFrom(value, now).map((lost) => ({ ...lost, key: `${key}.${lost.key}` }))
    return isDeepStrictEqual(value, now) ? [] : { key, isReplaced: now !== undefined }
  })

const MAX_NAMED = 20

/** They name keys only, since any value may be a secret. */
export function lostNotes(earlier: unknown, fields: Fields): Note[] {
  const lost = lostFrom(earlier, fields)
  const replaced = lost.flatMap(({ key, isReplaced }) => (isReplaced ? key : []))
  const dropped = lost.flatMap(({ key, isReplaced }) => (isReplaced ? [] : key))
  return [
    replaced.length > 0 && `The file no longer holds the earlier value of ${quotePaths(replaced, MAX_NAMED)}.`,
    dropped.length > 0 &&
      `The entry that was replaced also had ${quotePaths(dropped, MAX_NAMED)}. Add again what you still need.`,
  ].flatMap((message) => (message ? { message } : []))
}
