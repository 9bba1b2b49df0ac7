import { quote } from '../../core/phrases'
import { skillWithFields } from '../../files/rules/examples'
import { entryFor, fieldOf } from '../../open-science/skill-document'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const descriptionMarkup: SkillRule = {
  code: 'skill/description-markup',
  severity: 'error',
  summary: 'The description holds angle brackets',
  why: 'An upload to Claude refuses a description with `<` or `>`, and Copilot removes anything that looks like `<word>`. Write "less than" or "more than" in their place.',
  example: {
    targets: ['claude-upload'],
    bad: skillWithFields('name: audit\ndescription: Audits a <table> element.'),
    good: skillWithFields('name: audit\ndescription: Audits an HTML table.'),
  },
  *check({ document, readers }) {
    const entry = entryFor(document, 'description')
    const description = fieldOf(document, 'description') ?? ''
    let markup = ''
    const concern = concernOf(readers, (host) => {
      const found = host.markup?.pattern.exec(description)?.[0]
      markup ||= found ?? ''
      return found !== undefined && host.markup?.reaction
    })
    if (!entry || !concern) return
    // The first character may be the ">" that opens a folded value.
    const start = document.source.text.indexOf(markup, entry.valueSpan.start + (markup === '>' ? 1 : 0))
    const isWritten = start >= 0 && start < entry.valueSpan.end
    yield {
      at: isWritten ? document.source.at({ start, end: start + markup.length }) : placeOf(document, entry),
      hosts: concern.hosts,
      message: `The description holds ${quote(markup)}, so ${concern.effect}. Say it without angle brackets.`,
    }
  },
}
