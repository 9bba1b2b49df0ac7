import type { Safety } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import { addKey } from '../../syntax/json-edits'
import {
  type Advice,
  type JsonFile,
  type Schema,
  type SchemaFault,
  findingsFor,
  pathLabel,
  schemaAt,
} from '../json-file'
import { meantKey } from '../meant-key'
import { listsExample } from './example'

export const missingKey: Rule<JsonFile> = {
  code: 'json/missing-key',
  severity: 'error',
  summary: 'A JSON file lacks a required key',
  why: 'Open-Science fills in nothing. Even a list with nothing in it must be there.',
  example: listsExample('"skill_ids": []', '"skill_ids": [],\n  "connector_ids": []'),
  check(json) {
    if (!json.faults.some(({ kind }) => kind === 'missing-key')) return []
    // A misspelt key is one fault, and is reported where it stands.
    const misspelt = new Set(
      json.faults
        .filter(({ kind }) => kind === 'unknown-key')
        .map((fault) => pathLabel([...fault.path.slice(0, -1), meantKey(json, fault)?.key ?? ''])),
    )
    const faults = json.faults.filter(({ path }) => !misspelt.has(pathLabel(path)))
    return findingsFor({ ...json, faults }, 'missing-key', (fault) => advise(json, fault))
  },
}

function advise({ document, format }: JsonFile, { path, schema = {} }: SchemaFault): Advice {
  const label = pathLabel(path)
  const keys = Object.keys(schemaAt(format.schema, path.slice(0, -1))?.properties ?? {})
  const choices = startingValues(schema)
  return {
    message: `"${label}" is missing, so ${format.consequence}. ${schema.description ?? 'Add it.'}`,
    fixes: choices.map(([value, safety]) => ({
      title: value === '' ? `Add "${label}"` : `Add "${label}": ${JSON.stringify(value)}`,
      safety,
      edits: addKey(document, path, value, keys.slice(keys.indexOf(String(path.at(-1))) + 1)),
    })),
  }
}

function startingValues(schema: Schema): [unknown, Safety][] {
  if (schema.const !== undefined) return [[schema.const, 'safe']]
  if (schema.type === 'array') return [[[], 'safe']]
  if (schema.default !== undefined) return [[schema.default, 'unsafe']]
  return (schema.enum ?? [schema.type === 'object' ? {} : '']).map((value) => [value, 'manual'])
}
