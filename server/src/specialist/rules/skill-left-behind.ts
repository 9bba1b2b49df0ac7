import type { Span } from '../../core/diagnostic'
import { listOf } from '../../core/phrases'
import type { SourceText } from '../../core/source-text'
import { bodyStartOf } from '../../skill/mentions'
import { setValue } from '../../syntax/json-edits'
import { type SpecialistRule, listedIn } from '../specialist'
import { BUNDLING, SKILL_SAMPLE, profileSample, specialistSample } from './samples'

/** A name with a hyphen in code or in bold, any name beside the word "skill", or the folder beside a Skill's own. */
const REFERRAL =
  /(?<=`|\*\*)[a-z\d]+(?:-[a-z\d]+)+(?=`|\*\*)|(?<![\w-])[a-z\d][a-z\d-]{0,63}(?=[`*"]{0,3} [Ss]kill\b)|(?<=\b[Ss]kill:? [`*"]{1,3}|\.\.\/)[a-z\d][a-z\d-]{0,63}(?=[`*"/])/g

const SENDING = { ...BUNDLING, 'skills/leaf-key/SKILL.md': `${SKILL_SAMPLE}If it is in bloom, use \`flower-key\`.\n` }
const FLOWER_KEY = {
  'flower-key/SKILL.md': SKILL_SAMPLE.replace('leaf-key', 'flower-key').replace('leaves', 'flowers'),
}

export const skillLeftBehind: SpecialistRule = {
  code: 'specialist/skill-left-behind',
  severity: 'info',
  summary: 'A Skill sends the agent to a Skill that its Specialist lacks',
  why: 'A Specialist has only the Skills that it lists or includes. If one of them tells the agent to use another Skill of your workspace, the agent will not have it.',
  example: {
    bad: { ...specialistSample(SENDING), ...FLOWER_KEY },
    good: {
      ...specialistSample({ ...SENDING, 'specialist.json': profileSample({ skill_ids: ['leaf-key', 'flower-key'] }) }),
      ...FLOWER_KEY,
    },
  },
  *check(subject) {
    const { profile, bundled, catalog } = subject
    const list = profile?.value === undefined ? undefined : profile.document.node(['skill_ids'])
    if (!profile || list?.type !== 'array' || !catalog.complete) return
    const { document } = profile
    const listed = listedIn(subject, 'skill_ids')
    const own = new Map(bundled.map(({ name, skill }) => [name, skill?.document.source]))
    const isLeftBehind = (name: string): boolean =>
      !listed.has(name) && !own.has(name) && catalog.named('skill', name).some(({ owner }) => !owner)
    for (const name of new Set([...own.keys(), ...listed.keys()])) {
      const source = own.has(name) ? own.get(name) : catalog.documentOf(name)
      const referrals = source ? referralsIn(source).filter((referral) => isLeftBehind(referral.name)) : []
      const [first] = referrals
      if (!source || !first) continue
      const names = [...new Set(referrals.map((referral) => referral.name))]
      // A Skill outside this package may serve other Specialists, so the hint goes on this one's list.
      const inList = own.has(name) ? undefined : listed.get(name)
      yield {
        at: inList === undefined ? source.at(first) : document.source.at(document.valueSpan(['skill_ids', inList])),
        subject: name,
        message: `"${name}" sends the agent to ${listOf(names.map((other) => `"${other}"`))}, which this Specialist does not list. Add ${names.length > 1 ? 'them' : 'it'} to "skill_ids", or change the text.`,
        related:
          inList === undefined
            ? undefined
            : [{ file: source.file, range: source.range(first), message: 'It is named here' }],
        fixes: names.map((other) => ({
          title: `Add "${other}" to "skill_ids"`,
          safety: 'manual',
          edits: setValue(document, ['skill_ids', list.children?.length ?? 0], other),
        })),
      }
    }
  },
}

function referralsIn({ text }: SourceText): (Span & { name: string })[] {
  const bodyStart = bodyStartOf(text)
  return [...text.matchAll(REFERRAL)].flatMap(({ 0: name, index }) =>
    index < bodyStart ? [] : { name, start: index, end: index + name.length },
  )
}
