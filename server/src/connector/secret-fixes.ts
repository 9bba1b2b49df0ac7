import type { Edit, Fix } from '../core/diagnostic'
import { valueAt } from '../json/json-file'
import { type JsonDocument, spanOf } from '../syntax/json'
import { setValue } from '../syntax/json-edits'
import { isMap } from '../syntax/yaml-block'
import { type Credential, standInFor } from './credentials'

/** Sets a member of `required_secrets`. Undefined while that is misshapen or misspelt, which is mended first. */
export function requireSecret(document: JsonDocument, key: string, value: unknown): Edit[] | undefined {
  const secrets = valueAt(document.value, ['required_secrets'])
  const isMisspelt = Object.keys(document.value ?? {}).some((other) => /secrets$/i.test(other))
  const isFree = secrets === undefined ? !isMisspelt : isMap(secrets)
  return isFree ? setValue(document, ['required_secrets', key], value) : undefined
}

export function listSecrets(document: JsonDocument, list: string, names: string[]): Edit[] | undefined {
  const listed = valueAt(document.value, ['required_secrets', list]) ?? []
  if (!Array.isArray(listed)) return undefined
  if (names.every((name) => listed.includes(name))) return []
  return requireSecret(document, list, [...new Set([...(listed as unknown[]), ...names])])
}

/** Takes a credential out, and has the user asked for it instead. */
export function credentialFixes(document: JsonDocument, credential: Credential, safety: Fix['safety']): Fix[] {
  const { path, removal } = credential
  const edits =
    'rewrite' in removal
      ? setValue(document, path, removal.rewrite)
      : removeArguments(document, removal.first, removal.last)
  const standIn = standInFor(credential, document.value)
  if (!standIn) return [{ title: 'Remove the credential', safety, edits }]
  const listing = listSecrets(document, standIn.list, [standIn.name])
  const title = `Remove it, and ask for ${standIn.name} in required_secrets.${standIn.list}`
  return listing ? [{ title, safety, edits: [...edits, ...listing] }] : []
}

function removeArguments(document: JsonDocument, first: number, last: number): Edit[] {
  const items = (document.node(['args'])?.children ?? []).map(spanOf)
  const [before, from, to, after] = [items[first - 1], items[first], items[last], items[last + 1]]
  if (from && after) return [document.source.replace({ start: from.start, end: after.start }, '')]
  if (before && to) return [document.source.replace({ start: before.end, end: to.end }, '')]
  return setValue(document, ['args'], [])
}
