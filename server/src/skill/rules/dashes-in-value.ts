import { skillWithFields } from '../../files/rules/examples'
import { fixWith } from '../edits'
import { type SkillRule, concernOf } from '../subject'

export const dashesInValue: SkillRule = {
  code: 'skill/dashes-in-value',
  severity: 'warning',
  summary: 'A `---` inside the frontmatter ends it early',
  why: 'Some hosts end the frontmatter at the first `---` anywhere, even inside quotes.',
  example: {
    targets: ['claude-code'],
    bad: skillWithFields('name: audit\ndescription: Audits a table --- then plots it.'),
    good: skillWithFields('name: audit\ndescription: Audits a table, then plots it.'),
  },
  *check({ document: { source, block }, readers }) {
    const concern = concernOf(readers, 'dashesInValue')
    if (!concern || !block) return
    for (const { index, 0: dashes } of source.slice(block).matchAll(/-{3,}/g)) {
      const span = { start: block.start + index, end: block.start + index + dashes.length }
      yield {
        at: source.at(span),
        hosts: concern.hosts,
        message: `This "---" looks like the closing line, so ${concern.effect}. Use a dash or a comma.`,
        fixes: fixWith('Change to "—"', 'unsafe', [source.replace(span, '—')]),
      }
    }
  },
}
