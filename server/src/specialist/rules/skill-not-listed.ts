import { setValue } from '../../syntax/json-edits'
import { type SpecialistRule, listedIn } from '../specialist'
import { BUNDLING, profileSample, specialistSample } from './samples'

export const skillNotListed: SpecialistRule = {
  code: 'specialist/skill-not-listed',
  severity: 'info',
  summary: 'An included Skill is not in skill_ids',
  why: 'Open-Science gives a Specialist every Skill in its skills/ folder, listed or not. A list that names them all tells a reader what the Specialist uses.',
  example: {
    bad: specialistSample({ ...BUNDLING, 'specialist.json': profileSample() }),
    good: specialistSample(BUNDLING),
  },
  *check(subject) {
    const { profile, skills } = subject
    const list = profile?.value === undefined ? undefined : profile.document.node(['skill_ids'])
    if (!profile || list?.type !== 'array') return
    const { document } = profile
    const listed = listedIn(subject, 'skill_ids')
    for (const { installsAs: name } of skills) {
      if (name === null || listed.has(name)) continue
      const edits = setValue(document, ['skill_ids', list.children?.length ?? 0], name)
      yield {
        at: document.source.at(document.keySpan(['skill_ids'])),
        subject: name,
        message: `The included Skill "${name}" is not listed in "skill_ids". The Specialist gets it anyway. Add it, so that the list shows all that the Specialist uses.`,
        fixes: [{ title: `Add "${name}" to "skill_ids"`, safety: 'safe', edits }],
      }
    }
  },
}
