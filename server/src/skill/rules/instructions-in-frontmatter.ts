import { skillWith } from '../../files/rules/examples'
import { spanAt } from '../../syntax/repair'
import { fixWith } from '../edits'
import { knownKey } from '../field-types'
import type { SkillRule } from '../subject'

/** YAML takes a heading for a comment. */
const HEADING = /(\r?\n)(#{1,6} \S.*)/
/** Unlike most comments, this one has a blank line before it. */
const SET_OFF_HEADING = /((?:\r?\n[ \t]*){2,20})(?<=\n)(#{1,6} \S.*)/

/** As in "Important: never do this.", where a field seldom has a whole sentence. */
const isSentence = (value: unknown): boolean =>
  typeof value === 'string' && /(?: \S+ \p{Ll}\S*[.!]|[。！])$/u.test(value)

const hasWords = (value: unknown): boolean =>
  [value].flat().some((text) => typeof text === 'string' && / \S+ \p{Ll}/u.test(text))

const closedBy = (line: string): ReturnType<typeof skillWith> =>
  skillWith(
    `---\nname: audit\ndescription: Audits a table.\n${line}\n# Safety\n\nImportant: keep the raw data.\n\n---\n\nReport each gap.\n`,
  )

export const instructionsInFrontmatter: SkillRule = {
  code: 'skill/instructions-in-frontmatter',
  severity: 'warning',
  summary: 'The first instructions are read as a part of the frontmatter',
  why: 'The frontmatter ends at the next line of `---`. If you leave that line out, and use one further down to divide your text, all that lies between them counts as frontmatter. The Skill may still import, but that text is not among its instructions.',
  example: { bad: closedBy(''), good: closedBy('---\n') },
  *check({ document: { source, entries, block }, readers }) {
    const lastField = entries.findLastIndex(({ key }) => knownKey(key))
    const [last, next] = [entries[lastField], entries[lastField + 1]]
    if (readers.length === 0 || !last || !next || !block || /^[a-z]/.test(next.key)) return
    const between = source.slice({ start: last.keySpan.end, end: next.keySpan.start })
    const setOff = SET_OFF_HEADING.exec(between)
    const found = setOff ?? HEADING.exec(between)
    if (!found) return
    const [, gap = '', heading = ''] = found
    // A line that divides a text has a blank one before it, and one that closes a frontmatter seldom has.
    const endsAtDivider = /[\r\n]$/.test(source.slice(block))
    if (!(setOff && isSentence(next.value)) && !(endsAtDivider && hasWords(next.value))) return
    const keysEnd = last.keySpan.end + found.index
    yield {
      at: source.at(spanAt(keysEnd + gap.length, heading.length)),
      message:
        'The frontmatter is not closed before this heading, so the text down to the next "---" is not among the instructions. Add a line "---" after the last key.',
      fixes: fixWith('Close the frontmatter', 'unsafe', [source.insert(keysEnd, `${source.eol}---`)]),
    }
  },
}
