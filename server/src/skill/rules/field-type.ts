import type { ErrorObject } from 'ajv'
import { listOf } from '../../core/phrases'
import { FIELDS, skillWithFields } from '../../files/rules/examples'
import { type YamlEntry, isMap } from '../../syntax/yaml-block'
import { flatten } from '../document'
import { schemaFaults } from '../field-types'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const fieldType: SkillRule = {
  code: 'skill/field-type',
  severity: 'error',
  summary: 'A field has a value of the wrong kind for a chosen host',
  why: 'Hosts other than Open-Science expect text, a map, true or false, or one of a few words under each key that they know. Codex skips a Skill whose `metadata` is plain text.',
  example: {
    targets: ['codex'],
    bad: skillWithFields(`${FIELDS}\nmetadata: data team`),
    good: skillWithFields(`${FIELDS}\nmetadata:\n  team: data`),
  },
  *check({ document, readers }) {
    for (const entry of readers.some(({ typedFields }) => typedFields) ? document.entries : []) {
      const error = schemaFaults(document).get(entry)
      let wanted = ''
      const concern = concernOf(readers, (host) => {
        const need = host.typedFields?.includes(entry.key)
          ? (needOf(entry, error) ?? (host.textValuesOnly ? textNeedOf(entry) : undefined))
          : undefined
        wanted ||= need ?? ''
        return need !== undefined && host.reacts.wrongFieldType
      })
      if (!concern) continue
      const message = `The value of ${entry.key} is not ${wanted}, so ${concern.effect}.`
      yield { at: placeOf(document, entry), hosts: concern.hosts, subject: entry.key, message }
    }
  },
}

function needOf({ key, value }: YamlEntry, error: ErrorObject | undefined): string | undefined {
  // The name and the description have rules of their own for all but being a list.
  if (key === 'name' || key === 'description') return Array.isArray(value) && flatten(value) ? 'text' : undefined
  if (!error || value === null) return undefined
  const { type, allowedValues } = error.params as { type?: string | string[]; allowedValues?: string[] }
  if (allowedValues) return listOf(allowedValues, 'or')
  if (error.keyword === 'pattern' || type?.includes('boolean')) return 'true or false'
  if (error.keyword.endsWith('Length')) return 'text of 1 to 500 characters'
  return type === 'object' ? 'a map of keys to values' : 'text'
}

function textNeedOf({ key, value }: YamlEntry): string | undefined {
  if (key !== 'metadata') return Array.isArray(value) ? 'one line of text' : undefined
  return isMap(value) && Object.values(value).some((inner) => typeof inner === 'object' && inner !== null)
    ? 'a map of keys to text'
    : undefined
}
