import { isDeepStrictEqual } from 'node:util'
import type { Fix } from '../../core/diagnostic'
import { listOf, quote } from '../../core/phrases'
import { PLACEHOLDER } from '../../core/placeholder'
import type { Rule } from '../../core/rule'
import type { JsonDocument, JsonPath } from '../../syntax/json'
import { renameKey } from '../../syntax/json-edits'
import { removeKeyFix } from '../fixes'
import { type Advice, type JsonFile, type SchemaFault, findingsFor, valueAt } from '../json-file'
import { meantKey } from '../meant-key'
import { settingsExample } from './example'

export const unknownKey: Rule<JsonFile> = {
  code: 'json/unknown-key',
  severity: 'error',
  summary: 'A JSON file has an unknown key',
  why: 'Open-Science refuses a whole file for one key that it does not know, "$schema" included. The usual causes are a typing mistake, and a spelling such as "systemPrompt" for "system_prompt". In skillwright.json, "$schema" is allowed, and any other unknown key is an error too.',
  example: settingsExample('{ "exlude": ["drafts/"] }\n', '{ "exclude": ["drafts/"] }\n'),
  check: (json) => findingsFor(json, 'unknown-key', (fault) => advise(json, fault)),
}

/** After an inner quote, a text may read as a key that is no name, or that shares the text's line in a file of many. */
function mayBeRestOfText(document: JsonDocument, path: JsonPath): boolean {
  if (!/^[\p{L}_$][\p{L}\p{N}_$.-]*$/u.test(String(path.at(-1)))) return true
  const { source } = document
  const { start } = document.keySpan(path)
  const line = source.lineAt(start)
  const opener = document.node(path.slice(0, -1))?.offset ?? 0
  return opener < line.start && /", ?$/.test(source.slice({ start: Math.max(line.start, start - 3), end: start }))
}

/** The required texts that are missing or still to be written. An unknown key may hold one under another name. */
function unwrittenKeys({ value }: JsonFile, { path, schema }: SchemaFault): { key: string; isAbsent: boolean }[] {
  return (schema?.required ?? []).flatMap((key) => {
    const text = valueAt(value, [...path.slice(0, -1), key])
    const isBlank = typeof text === 'string' && (text.trim() === '' || text.includes(PLACEHOLDER))
    const isUnwritten = schema?.properties?.[key]?.type === 'string' && (text === undefined || isBlank)
    return isUnwritten ? { key, isAbsent: text === undefined } : []
  })
}

/** Whether the misspelt key holds something that its twin does not. */
function holdsMore({ value }: JsonFile, path: JsonPath, key: string): boolean {
  const kept = [valueAt(value, [...path.slice(0, -1), key])].flat()
  return [valueAt(value, path)]
    .flat()
    .some((item) => item !== '' && !kept.some((other) => isDeepStrictEqual(item, other)))
}

function advise(json: JsonFile, fault: SchemaFault): Advice {
  const { document, format } = json
  const written = String(fault.path.at(-1))
  const removal = removeKeyFix(document, fault.path)
  const byHand: Fix = { ...removal, safety: 'manual' }
  const problem = `${quote(written)} is not a key of this format, so ${format.consequence}.`
  if (written === '$schema') {
    return { message: `${problem} Remove it: Skillwright gives completion and checks without it.`, fixes: [removal] }
  }
  const meant = meantKey(json, fault)
  if (!meant) {
    const known = Object.keys(fault.schema?.properties ?? {})
    const unwritten = unwrittenKeys(json, fault)
    const isText = typeof valueAt(json.value, fault.path) === 'string'
    const renames = unwritten.flatMap(({ key, isAbsent }): Fix[] =>
      isAbsent && isText
        ? [{ title: `Change to "${key}"`, safety: 'manual', edits: renameKey(document, fault.path, key) }]
        : [],
    )
    const fixes = mayBeRestOfText(document, fault.path) ? [] : [...renames, unwritten.length > 0 ? byHand : removal]
    return { message: `${problem} The keys here are ${listOf(known)}.`, fixes }
  }
  const { key, isCertain, isTaken } = meant
  if (isTaken)
    return {
      message: `${problem} The right spelling is "${key}", which the file already has. Keep only that one.`,
      fixes: [holdsMore(json, fault.path, key) ? byHand : removal],
    }
  const edits = renameKey(document, fault.path, key)
  return {
    message: `${problem} ${isCertain ? `In this file it must be spelt "${key}".` : `Did you mean "${key}"?`}`,
    fixes: [
      { title: `Change to "${key}"`, safety: isCertain ? 'safe' : 'unsafe', edits },
      ...(isCertain ? [] : [removal]),
    ],
  }
}
