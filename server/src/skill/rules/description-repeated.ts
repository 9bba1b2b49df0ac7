import { PLACEHOLDER } from '../../core/placeholder'
import { relativePath } from '../../files/paths'
import { FIELDS, documentWith } from '../../files/rules/examples'
import { entryFor } from '../../open-science/skill-document'
import { comparableDescription } from '../description'
import { type SkillRule, placeOf } from '../subject'

export const descriptionRepeated: SkillRule = {
  code: 'advice/description-repeated',
  severity: 'info',
  summary: 'Two Skills have the same description',
  why: 'The agent picks a Skill by its description, so it cannot tell such Skills apart. The usual cause is a copied SKILL.md. The hint is shown on the one whose path comes later in the alphabet.',
  example: {
    bad: { 'audit/SKILL.md': documentWith(), 'plot/SKILL.md': documentWith(FIELDS.replace('audit', 'plot')) },
    good: {
      'audit/SKILL.md': documentWith(),
      'plot/SKILL.md': documentWith('name: plot\ndescription: Plots a table.'),
    },
  },
  *check({ document, readers, catalog, tree }) {
    const entry = entryFor(document, 'description')
    const description = comparableDescription(document)
    if (!entry || !description || readers.length === 0 || description.includes(PLACEHOLDER.toLowerCase())) return
    const [first] = catalog.describedAs(description)
    // A Skill of the same name is either a copy, or is reported by `skill/name-repeated`.
    if (!first || catalog.named('skill', first.name).some(({ path }) => path === tree.root)) return
    yield {
      at: placeOf(document, entry),
      message: `"${first.name}", in ${relativePath(tree.root, first.path)}, has the same description, so the agent cannot tell which to use. Say what sets this Skill apart.`,
      related: [{ file: first.file, range: first.nameRange, message: 'The other Skill' }],
    }
  },
}
