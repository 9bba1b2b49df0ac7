import type { Fix } from '../../core/diagnostic'
import { nearest } from '../../core/nearest'
import { formatCount, listOf, plural, quote } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import { type JsonDocument, spanOf } from '../../syntax/json'
import { setValue } from '../../syntax/json-edits'
import { changeValueFix, removeKeyFix } from '../fixes'
import { type JsonFile, type SchemaFault, findingsFor, pathLabel, schemaAt } from '../json-file'
import { lettersOf } from '../meant-key'
import { settingsExample } from './example'

export const invalidValue: Rule<JsonFile> = {
  code: 'json/invalid-value',
  severity: 'error',
  summary: 'A JSON value is of the wrong type, form or length',
  why: 'Each value must have exactly the right form. Write the number 1 without quotes, and put even a single name in a list, as in `["pubmed"]`. In a limit on length, an emoji counts as two characters.',
  example: settingsExample('{ "version": "1" }\n', '{ "version": 1 }\n'),
  check: (json) =>
    findingsFor(json, 'invalid-value', (fault) => {
      const subject = fault.path.length === 0 ? 'The file' : quote(pathLabel(fault.path))
      const [problem, remedy] = describe(fault)
      return {
        message: `${subject} ${problem}, so ${json.format.consequence}. ${remedy}`.trimEnd(),
        fixes: fixesFor(json, fault),
      }
    }),
}

interface Params {
  type?: string | string[]
  limit?: number
  pattern?: string
  allowedValue?: unknown
  allowedValues?: unknown[]
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
  null: 'null',
}

function typeNameOf(value: unknown): string {
  if (value === null || typeof value === 'boolean') return String(value)
  return TYPE_NAMES[Array.isArray(value) ? 'array' : typeof value] ?? typeof value
}

function allowedValues({ error, schema }: SchemaFault): unknown[] | undefined {
  const { allowedValue, allowedValues } = error.params as Params
  if (error.keyword === 'const') return [allowedValue]
  return allowedValues ?? schema?.enum ?? (schema?.const === undefined ? undefined : [schema.const])
}

/** What is wrong, and what to do. Neither quotes the value, which may be a secret. */
function describe(fault: SchemaFault): [problem: string, remedy: string] {
  const { error, value, schema } = fault
  const { type = [], limit = 0 } = error.params as Params
  const allowed = allowedValues(fault)
  if (allowed) {
    const isMistyped = allowed.every((choice) => typeof choice !== typeof value)
    const choices = allowed.map((choice) => (typeof choice === 'number' ? 'the number ' : '') + JSON.stringify(choice))
    return [isMistyped ? `is ${typeNameOf(value)}` : 'has an unknown value', `It must be ${listOf(choices, 'or')}.`]
  }
  if (error.keyword === 'type') {
    const names = [type].flat().map((name) => TYPE_NAMES[name] ?? name)
    return [`is ${typeNameOf(value)}`, `It must be ${listOf(names, 'or')}.`]
  }
  const isBlank = typeof value === 'string' && value.trim() === ''
  if (isBlank && ['minLength', 'pattern'].includes(error.keyword)) return ['is blank', 'Fill it in.']
  const length = typeof value === 'string' || Array.isArray(value) ? value.length : 0
  const has = `has ${plural(length, typeof value === 'string' ? 'character' : 'item')}`
  switch (error.keyword) {
    case 'maxLength':
    case 'maxItems': {
      const hasPairs = typeof value === 'string' && /[\u{10000}-\u{10FFFF}]/u.test(value)
      return [has, `The limit is ${formatCount(limit)}${hasPairs ? ', and an emoji counts as two' : ''}.`]
    }
    case 'minLength':
    case 'minItems':
      return [has, `It needs at least ${formatCount(limit)}.`]
    case 'minimum':
      return ['is too low', `It must be at least ${formatCount(limit)}.`]
    case 'maximum':
      return ['is too high', `It may be at most ${formatCount(limit)}.`]
    case 'false schema':
      return ['is not allowed here', 'Remove it.']
    default:
      return [error.keyword === 'pattern' ? 'has the wrong form' : 'is not allowed', schema?.description ?? '']
  }
}

function fixesFor({ document, format }: JsonFile, fault: SchemaFault): Fix[] {
  const { path, value, schema, error } = fault
  const key = path.at(-1)
  if (key === undefined) return []
  const allowed = allowedValues(fault)
  const [only, second] = Array.isArray(value) ? (value as unknown[]) : []
  if (typeof only === 'string' && second === undefined && (allowed || schema?.type === 'string'))
    return [{ title: 'Take it out of the list', safety: 'unsafe', edits: setValue(document, path, only) }]
  if (allowed) return choiceFixes(document, fault, allowed)
  const isEmpty = value === null || (typeof value === 'string' && value.trim() === '')
  if (isEmpty && typeof key === 'number') return [{ ...removeKeyFix(document, path), title: 'Remove the empty item' }]
  const isRequired = schemaAt(format.schema, path.slice(0, -1))?.required?.includes(String(key))
  if ((isEmpty && !isRequired) || error.keyword === 'false schema') return [removeKeyFix(document, path)]
  const node = document.node(path)
  if (error.keyword !== 'type' || !node) return []

  const written = document.source.slice(spanOf(node))
  if (schema?.type === 'string' && (typeof value === 'number' || typeof value === 'boolean')) {
    return [{ title: 'Put it in quotes', safety: 'safe', edits: setValue(document, path, written) }]
  }
  if (schema?.type === 'array' && isEmpty) return [changeValueFix(document, path, [], 'safe')]
  if (schema?.type === 'array' && typeof value === 'string') {
    // A text with a space, a separator or a bracket may stand for several items, or for none.
    const safety = /[\s,;，、[]/.test(value) ? 'manual' : 'safe'
    return [{ title: 'Make it a list of one', safety, edits: setValue(document, path, [value]) }]
  }
  const unquoted = schema?.type === 'boolean' ? /^"(true|false)"$/ : /^"(0|[1-9]\d{0,8})"$/
  const isQuoted = ['boolean', 'number', 'integer'].includes(String(schema?.type)) && unquoted.test(written)
  return isQuoted ? [changeValueFix(document, path, JSON.parse(value as string), 'safe')] : []
}

function choiceFixes(document: JsonDocument, { path, value }: SchemaFault, allowed: unknown[]): Fix[] {
  const written = typeof value === 'string' ? value : undefined
  const same = allowed.find((choice) => written !== undefined && lettersOf(String(choice)) === lettersOf(written))
  if (same !== undefined) return [changeValueFix(document, path, same, 'safe')]
  const names = allowed.filter((choice) => typeof choice === 'string')
  const meant = allowed.length === 1 ? allowed[0] : nearest(written ?? '', names)
  if (meant !== undefined) return [changeValueFix(document, path, meant, 'unsafe')]
  return allowed.map((choice) => changeValueFix(document, path, choice, 'manual'))
}
