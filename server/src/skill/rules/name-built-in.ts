import { documentWith, skillWith } from '../../files/rules/examples'
import { entryFor, fieldOf } from '../../open-science/skill-document'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const nameBuiltIn: SkillRule = {
  code: 'skill/name-built-in',
  severity: 'warning',
  summary: 'A built-in Skill has this name',
  why: "Open-Science keeps its own Skill. It adds a number to the name of yours, or inside a Specialist ignores yours. The built-in names change with the app's releases: add newer ones under `builtIns` in the settings.",
  example: {
    bad: { 'boltz/SKILL.md': documentWith('name: boltz\ndescription: Predicts a structure.') },
    good: skillWith(),
  },
  *check({ document, readers, builtIns, placement, verdict }) {
    const entry = entryFor(document, 'name')
    const name = fieldOf(document, 'name')?.trim() ?? ''
    if (!entry || !builtIns.skills.has(name) || verdict.installsAs === null) return
    const effect =
      placement === 'bundled'
        ? 'will use its own and ignore this one'
        : `will install this one as "${verdict.installsAs}"`
    const concern = concernOf(readers, (host) =>
      host.judgedByModel ? { severity: 'warning', effect } : host.reacts.builtInName,
    )
    if (!concern) return
    const message = `"${name}" is a built-in Skill, so ${concern.effect}. Choose another name.`
    yield { at: placeOf(document, entry), hosts: concern.hosts, message }
  },
}
