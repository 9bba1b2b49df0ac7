import { skillWith, skillWithFields } from '../../files/rules/examples'
import { entryFor } from '../../open-science/skill-document'
import { isMap } from '../../syntax/yaml-block'
import { reactionToAbsence } from '../line-reading'
import { explainAbsence, lacksRequired } from '../missing-field'
import { nameFixes } from '../name-fixes'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const nameMissing: SkillRule = {
  code: 'skill/name-missing',
  severity: 'error',
  summary: 'The Skill has no name',
  why: "Users and Specialists call a Skill by its name. When Open-Science imports an archive, it does not use the folder's name in its place.",
  example: { bad: skillWithFields('description: Audits a table before it is analysed.'), good: skillWith() },
  *check(skill) {
    const { document, readers } = skill
    const concern =
      lacksRequired(document, 'name') && concernOf(readers, (host) => reactionToAbsence(host, document, 'name'))
    if (!concern) return
    const entry = entryFor(document, 'name')
    const { at, cause, fixes } = entry
      ? {
          at: placeOf(document, entry),
          cause: isMap(entry.value) ? 'The name is a YAML map and not text' : 'The name is empty',
          fixes: [],
        }
      : explainAbsence(document, 'name')
    const message = `${cause}, so ${concern.effect}. Write "name: " and the Skill's name.`
    yield { at, hosts: concern.hosts, message, fixes: fixes.length > 0 ? fixes : nameFixes(skill, '') }
  },
}
