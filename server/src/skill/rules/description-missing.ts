import { PLACEHOLDER } from '../../core/placeholder'
import { skillWith, skillWithFields } from '../../files/rules/examples'
import { entryFor } from '../../open-science/skill-document'
import { isMap, quoteYaml } from '../../syntax/yaml-block'
import { addField, fixWith, setValue } from '../edits'
import { reactionToAbsence } from '../line-reading'
import { explainAbsence, lacksRequired } from '../missing-field'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const descriptionMissing: SkillRule = {
  code: 'skill/description-missing',
  severity: 'error',
  summary: 'The Skill has no description',
  why: 'The description is all that the agent knows of a Skill before it loads it. Without one the Skill imports, but is never picked.',
  example: { bad: skillWithFields('name: audit'), good: skillWith() },
  *check({ document, readers }) {
    const concern =
      lacksRequired(document, 'description') &&
      concernOf(readers, (host) => reactionToAbsence(host, document, 'description'))
    if (!concern) return
    const { hosts, effect } = concern
    const { source } = document
    const entry = entryFor(document, 'description')
    const prompt = `${PLACEHOLDER} with what this Skill does and when to use it.`
    const remedy = 'Say what the Skill does and when to use it.'
    if (!entry) {
      const { at, cause, fixes } = explainAbsence(document, 'description')
      const added = fixWith(
        'Add a description to fill in',
        'manual',
        addField(document, `description: ${prompt}`, 'last'),
      )
      yield { at, hosts, message: `${cause}, so ${effect}. ${remedy}`, fixes: fixes.length > 0 ? fixes : added }
      return
    }
    const { end } = entry.valueSpan
    const comment = entry.value === null ? /^ +(#.*\S)/.exec(source.text.slice(end, source.lineAt(end).end)) : null
    const span = comment ? { start: end + comment[0].indexOf('#'), end: end + comment[0].length } : entry.valueSpan
    if (comment || isMap(entry.value)) {
      const fixes = fixWith('Quote the description', 'unsafe', [source.replace(span, quoteYaml(source.slice(span)))])
      const message = `YAML reads this description as a ${comment ? 'comment' : 'map'} and not as text, so ${effect}. Quote it.`
      yield { at: source.at(span), hosts, message, fixes }
      return
    }
    const fixes = fixWith('Add a description to fill in', 'manual', [setValue(document, entry, prompt)])
    yield { at: placeOf(document, entry), hosts, message: `The description is empty, so ${effect}. ${remedy}`, fixes }
  },
}
