import type { Edit, Fix } from '../core/diagnostic'
import { listOf } from '../core/phrases'
import { valueAt } from '../json/json-file'
import { type JsonDocument, spanOf } from '../syntax/json'
import { removeValue, setValue } from '../syntax/json-edits'
import { isMap } from '../syntax/yaml-block'
import type { TemplateSecret } from './secrets/in-template'
import { removalOf } from './secrets/removal'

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

/** Takes a secret out and nothing else, and has each user asked for it instead. */
export function secretFixes(document: JsonDocument, secret: TemplateSecret, safety: Fix['safety'] = 'unsafe'): Fix[] {
  const { changes, request } = removalOf(secret, document.value)
  const gone = changes.filter(({ text }) => text === undefined).map(({ path }) => path)
  const [first, last] = [gone[0], gone.at(-1)]
  const edits = changes.flatMap(({ path, text }) => (text === undefined ? [] : setValue(document, path, text)))
  if (first?.[0] === 'args') edits.push(...removeArguments(document, Number(first[1]), Number(last?.[1])))
  else edits.push(...gone.flatMap((path) => removeValue(document, path)))
  // While required_secrets is misshapen nothing can be listed there, and the secret should still go.
  const listing = request && listSecrets(document, request.list, request.names)
  if (!request || !listing) return [{ title: 'Remove the secret', safety, edits }]
  const title = `Remove it, and ask for ${listOf(request.names)} in required_secrets.${request.list}`
  return [{ title, safety, edits: [...edits, ...listing] }]
}

export function removeArguments(document: JsonDocument, first: number, last: number): Edit[] {
  const items = (document.node(['args'])?.children ?? []).map(spanOf)
  const [before, from, to, after] = [items[first - 1], items[first], items[last], items[last + 1]]
  if (from && after) return [document.source.replace({ start: from.start, end: after.start }, '')]
  if (before && to) return [document.source.replace({ start: before.end, end: to.end }, '')]
  return setValue(document, ['args'], [])
}
