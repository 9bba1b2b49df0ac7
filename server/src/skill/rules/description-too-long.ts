import { formatCount } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { entryFor } from '../../open-science/skill-document'
import { descriptionLength } from '../description'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const descriptionTooLong: SkillRule = {
  code: 'skill/description-too-long',
  severity: 'warning',
  summary: 'The description is too long',
  why: 'Open-Science gives the agent only the first 1,024 characters, counting each run of spaces and line breaks as one. The end is lost, and it often says when to use the Skill. Some hosts refuse the Skill instead.',
  example: {
    bad: skillWith({
      before: '---\nname: audit\ndescription: ',
      repeat: 'Audits a table. ',
      times: 70,
      after: '\n---\nReport each gap.',
    }),
    good: skillWith(),
  },
  *check({ document, readers }) {
    const entry = entryFor(document, 'description')
    let length = 0
    const concern = concernOf(readers, (host) => {
      const own = descriptionLength(document, host)
      if (!host.description || own <= host.description.limit) return undefined
      length = Math.max(length, own)
      const { reaction, limit } = host.description
      return reaction.severity === 'error'
        ? { ...reaction, effect: `${reaction.effect}, as the limit is ${formatCount(limit)}` }
        : reaction
    })
    if (!entry || !concern) return
    const message = `The description has ${formatCount(length)} characters, so ${concern.effect}. Move detail into the instructions.`
    yield { at: placeOf(document, entry), hosts: concern.hosts, message }
  },
}
