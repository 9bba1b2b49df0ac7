import { baseName } from '../../files/paths'
import { fieldOf } from '../../open-science/skill-document'
import type { SpecialistRule } from '../specialist'
import { unknownReferences } from './references'
import { profileSample, specialistSample } from './samples'

export const unknownSkill: SpecialistRule = {
  code: 'specialist/unknown-skill',
  severity: 'warning',
  summary: 'A listed Skill is neither included nor built in',
  why: 'Open-Science ignores a name in skill_ids that it does not have, and the Specialist then works without that Skill. `check` accepts a Skill that is elsewhere in your workspace. `package` and `preview` do not, because that Skill is not in the archive.',
  example: {
    bad: specialistSample({ 'specialist.json': profileSample({ skill_ids: ['literature-reveiw'] }) }),
    good: specialistSample({ 'specialist.json': profileSample({ skill_ids: ['literature-review'] }) }),
  },
  check(subject) {
    const { bundled, builtIns, catalog } = subject
    if (!catalog.complete) return []
    // Accept both its folder's name and its own: where they differ, another rule reports that it will be dropped.
    const own = new Set(
      bundled.flatMap(({ name, skill }) => [name, (skill && fieldOf(skill.document, 'name')?.trim()) || name]),
    )
    return unknownReferences(subject, {
      key: 'skill_ids',
      problem: 'neither a Skill of this Specialist nor a built-in one',
      isKnown: (name) =>
        own.has(name) || builtIns.skills.has(name) || catalog.named('skill', name).some(({ owner }) => !owner),
      knownNames: () => [
        ...own,
        ...catalog.all('skill').flatMap(({ name, owner }) => (owner ? [] : name)),
        ...builtIns.skills,
      ],
      explain(name) {
        const owner = catalog.named('skill', name)[0]?.owner
        if (owner) return `The one in ${baseName(owner)} travels only with that Specialist.`
        return builtIns.connectors.has(name) ? 'It is a Connector, which belongs in "connector_ids".' : undefined
      },
    })
  },
}
