import { documentWith, skillWith } from '../../files/rules/examples'
import { type SkillRule, concernOf, firstLine } from '../subject'

export const byteOrderMark: SkillRule = {
  code: 'skill/byte-order-mark',
  severity: 'error',
  summary: 'A byte order mark hides the frontmatter',
  why: 'Some Windows editors put three invisible bytes at the start of a UTF-8 file. Open-Science keeps them, so the file no longer starts with `---`. Inside a Specialist the mark is harmless.',
  example: { bad: skillWith(`\uFEFF${documentWith()}`), good: skillWith() },
  *check({ document, hosts }) {
    const { file, byteOrderMark: isMarked } = document.source
    const concern = isMarked && concernOf(hosts, 'byteOrderMark')
    if (!concern) return
    yield {
      at: firstLine(document),
      hosts: concern.hosts,
      message: `An invisible byte order mark (BOM) hides the frontmatter, so ${concern.effect}. Save the file as UTF-8 without it.`,
      fixes: [{ title: 'Remove the byte order mark', safety: 'safe', action: { kind: 'saveAsUtf8', file } }],
    }
  },
}
