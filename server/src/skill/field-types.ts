import type { ErrorObject } from 'ajv'
import schema from '../../../schemas/skill-frontmatter.schema.json'
import validate from '../../../schemas/skill-frontmatter.schema.json?validator'
import { memoize } from '../core/lazy'
import { listOf } from '../core/phrases'
import type { Host } from '../core/target'
import { KNOWN_KEYS, type SkillDocument, flatten } from '../open-science/skill-document'
import { type YamlEntry, isMap } from '../syntax/yaml-block'

const SPELLING = new Map([...KNOWN_KEYS].map((key) => [key.toLowerCase(), key]))

/** The schema's spelling of a key that is written in any letter case. */
export const knownKey = (key: string): string | undefined => SPELLING.get(key.toLowerCase())

/** The first way in which each entry's value breaks the frontmatter's schema. */
export const schemaFaults = memoize(({ entries }: SkillDocument): ReadonlyMap<YamlEntry, ErrorObject> => {
  const byKey = new Map(entries.map((entry) => [knownKey(entry.key) ?? '', entry]))
  const faults = new Map<YamlEntry, ErrorObject>()
  if (validate(Object.fromEntries([...byKey].map(([key, { value }]) => [key, value])))) return faults
  for (const error of validate.errors ?? []) {
    const key = error.instancePath.split('/')[1]
    const entry = key === undefined ? undefined : byKey.get(key)
    if (entry && !faults.has(entry)) faults.set(entry, error)
  }
  return faults
})

interface FieldSchema {
  pattern?: string
  description: string
  type?: string | string[]
  minLength?: number
  maxLength?: number
}

const FIELDS: Partial<Record<string, FieldSchema>> = schema.properties

export const takesText = (key: string): boolean => [FIELDS[key]?.type].flat()[0] === 'string'

/** What `host` wants in place of the entry's value, such as "true or false". Undefined where it takes the value. */
export function wantedType(document: SkillDocument, entry: YamlEntry, host: Host): string | undefined {
  if (!host.typedFields?.includes(entry.key)) return undefined
  if (host.guessesTypes && looksLikeNoText(document, entry)) return 'text'
  if (host.exactBooleans && isLooseBoolean(entry)) return 'true or false in lower case'
  return needOf(entry, schemaFaults(document).get(entry)) ?? (host.textValuesOnly ? textNeedOf(entry) : undefined)
}

const NUMBER_OR_DATE = /^(?:[-+]?(?:[1-9]\d*|0[0-7]*|\d+\.\d*)|\d{4}-\d\d-\d\d)$/
const TRUTH = /^(?:[Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF)$/

export const looksLikeNoText = ({ source }: SkillDocument, { valueSpan }: YamlEntry): boolean =>
  [NUMBER_OR_DATE, TRUTH].some((pattern) => pattern.test(source.slice(valueSpan)))

/** `True`, `yes`, `off` and their like. */
export const isLooseBoolean = ({ key, value }: YamlEntry): boolean =>
  FIELDS[key]?.type?.includes('boolean') === true &&
  typeof value === 'string' &&
  new RegExp(FIELDS[key].pattern ?? '').test(value) &&
  !/^(true|false)$/.test(value)

function needOf({ key, value }: YamlEntry, error: ErrorObject | undefined): string | undefined {
  // The name and the description have rules of their own for all but being a list.
  if (key === 'name' || key === 'description') return Array.isArray(value) && flatten(value) ? 'text' : undefined
  if (!error || value === null) return undefined
  const { type, allowedValues } = error.params as { type?: string | string[]; allowedValues?: string[] }
  if (allowedValues) return listOf(allowedValues, 'or')
  if (error.keyword === 'pattern' || type?.includes('boolean')) return 'true or false'
  if (error.keyword.endsWith('Length'))
    return `text of ${FIELDS[key]?.minLength} to ${FIELDS[key]?.maxLength} characters`
  return type === 'object' ? 'a map of keys to values' : 'text'
}

function textNeedOf({ key, value }: YamlEntry): string | undefined {
  if (key !== 'metadata') return Array.isArray(value) ? 'one line of text' : undefined
  return isMap(value) && Object.values(value).some((inner) => typeof inner === 'object' && inner !== null)
    ? 'a map of keys to text'
    : undefined
}
