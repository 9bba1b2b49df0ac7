import type { ErrorObject } from 'ajv'
import validate from '../../../schemas/skill-frontmatter.schema.json?validator'
import { memoize } from '../core/lazy'
import type { YamlEntry } from '../syntax/yaml-block'
import { KNOWN_KEYS, type SkillDocument } from './document'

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
