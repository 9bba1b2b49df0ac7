import { relativePath } from '../../files/paths'
import { FIELDS, documentWith } from '../../files/rules/examples'
import { entryFor, fieldOf } from '../../open-science/skill-document'
import { importedName } from '../../open-science/skill-name'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const nameRepeated: SkillRule = {
  code: 'skill/name-repeated',
  severity: 'warning',
  summary: 'Two different Skills have the same name',
  why: "Open-Science adds a number to the name of whichever is imported second, and other hosts load only one. Identical copies are fine. A Skill inside a Specialist is compared only with that Specialist's other Skills.",
  example: {
    bad: { 'a/audit/SKILL.md': documentWith(), 'b/audit/SKILL.md': documentWith(FIELDS, 'Report each unit.') },
    good: { 'a/audit/SKILL.md': documentWith(), 'b/audit/SKILL.md': documentWith() },
  },
  *check({ document, readers, catalog, placement, tree }) {
    const entry = entryFor(document, 'name')
    const name = importedName(fieldOf(document, 'name') ?? '')
    if (!entry || !name || readers.length === 0 || placement !== 'folder') return
    const other = catalog
      .named('skill', name)
      .find(({ path, owner }) => !owner && path !== tree.root && !catalog.sameContent(tree.root, path))
    if (!other) return
    const effect = concernOf(readers, 'nameRepeated')?.effect ?? 'A host will load only one of them'
    const message = `A different Skill, in ${relativePath(tree.root, other.path)}, is also named "${name}". ${effect}. Rename one.`
    yield { at: placeOf(document, entry), message }
  },
}
