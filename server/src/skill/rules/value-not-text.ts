import { quote } from '../../core/phrases'
import { skillWithFields } from '../../files/rules/examples'
import { flatten } from '../../open-science/skill-document'
import { isMap, quoteYaml } from '../../syntax/yaml-block'
import { fixWith, removeField, setValue } from '../edits'
import { knownKey, schemaFaults } from '../field-types'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const valueNotText: SkillRule = {
  code: 'skill/value-not-text',
  severity: 'warning',
  summary: 'Open-Science joins or drops a value that is not text',
  why: 'The app expects text under the keys that it uses. It joins a list with commas, and drops an empty value or a map, which is a set of `key: value` pairs. Square or curly brackets around a sentence are enough to make it a list or a map. Other keys may hold anything.',
  example: {
    bad: skillWithFields('name: audit\ndescription: [gaps, units]'),
    good: skillWithFields('name: audit\ndescription: Finds gaps and odd units.'),
  },
  *check({ document, readers }) {
    if (document.entries.every(({ value }) => typeof value === 'string')) return
    for (const [entry, { keyword }] of schemaFaults(document)) {
      const key = knownKey(entry.key) ?? ''
      const joined = flatten(entry.value)
      // A lost name or description is an error, which has a rule of its own.
      const isReportedElsewhere = joined === undefined && (key === 'name' || key === 'description')
      if (keyword !== 'type' || isReportedElsewhere) continue
      const concern = concernOf(readers, ({ fields, reacts }) => fields.includes(key) && reacts.valueNotText)
      if (!concern) continue
      const written = document.source.slice(entry.valueSpan)
      const message =
        joined !== undefined
          ? `This is a YAML list, which Open-Science will join into ${quote(joined)}. Write the ${key} as text.`
          : entry.value === null
            ? `The ${key} is empty, so Open-Science will drop it. Give it a value, or remove the key.`
            : `This is a YAML ${isMap(entry.value) ? 'map' : 'list with no text'}, so Open-Science will drop the ${key}. Write it as text.`
      const fixes = [
        ...(joined === undefined
          ? []
          : fixWith('Write the joined text', 'unsafe', [setValue(document, entry, JSON.stringify(joined))])),
        ...(/^[[{]/.test(written)
          ? fixWith('Quote it, brackets included', 'manual', [setValue(document, entry, quoteYaml(written))])
          : []),
        ...(entry.value === null ? fixWith(`Remove "${entry.key}"`, 'unsafe', removeField(document, entry)) : []),
      ]
      yield { at: placeOf(document, entry), hosts: concern.hosts, subject: key, message, fixes }
    }
  },
}
