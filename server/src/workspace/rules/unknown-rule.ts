import { nearest } from '../../core/nearest'
import { quote } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import { type JsonFile, valueAt } from '../../json/json-file'
import { renameKey } from '../../syntax/json-edits'
import { isMap } from '../../syntax/yaml-block'

export const unknownRule: Rule<{ json: JsonFile; known: string[] }> = {
  code: 'settings/unknown-rule',
  severity: 'warning',
  summary: 'The settings name a rule that does not exist',
  why: 'A misspelt code changes nothing, and the rule that was meant keeps reporting.',
  example: {
    bad: { 'skillwright.json': '{ "rules": { "skill/name-invald": "off" } }\n' },
    good: { 'skillwright.json': '{ "rules": { "skill/name-invalid": "off" } }\n' },
  },
  *check({ json: { document, value }, known }) {
    const overrides = valueAt(value, ['overrides'])
    const indices = Array.isArray(overrides) ? [...overrides.keys()] : []
    for (const parent of [['rules'], ...indices.map((index) => ['overrides', index, 'rules'])]) {
      const rules = valueAt(value, parent)
      for (const code of isMap(rules) ? Object.keys(rules) : []) {
        if (known.includes(code)) continue
        const path = [...parent, code]
        const meant = nearest(code, known)
        const isFree = meant !== undefined && valueAt(rules, [meant]) === undefined
        yield {
          at: document.source.at(document.keySpan(path)),
          subject: code,
          message: `No rule has the code ${quote(code)}.${meant ? ` Did you mean "${meant}"?` : ''}`,
          fixes: isFree
            ? [{ title: `Change to "${meant}"`, safety: 'unsafe', edits: renameKey(document, path, meant) }]
            : [],
        }
      }
    }
  },
}
