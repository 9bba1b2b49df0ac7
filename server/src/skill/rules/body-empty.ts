import { skillSaying, skillWith } from '../../files/rules/examples'
import type { SkillRule } from '../subject'

export const bodyEmpty: SkillRule = {
  code: 'skill/body-empty',
  severity: 'warning',
  summary: 'The Skill has no instructions',
  why: 'The text below the frontmatter is what the agent loads when it picks the Skill.',
  example: { bad: skillSaying(''), good: skillWith() },
  *check({ document: { source, block, bodyStart }, readers }) {
    if (!block || readers.length === 0 || source.text.slice(bodyStart).trim() !== '') return
    const message =
      'No instructions follow the frontmatter, so the agent will learn nothing from this Skill. Write its steps below this line.'
    yield { at: source.at(source.lineAt(bodyStart - 1)), message }
  },
}
