import { skillWith } from '../../files/rules/examples'
import { spanAt } from '../../syntax/repair'
import type { YamlEntry } from '../../syntax/yaml-block'
import { fixWith } from '../edits'
import { knownKey } from '../field-types'
import type { SkillRule } from '../subject'

/** YAML takes a heading for a comment. Unlike most comments, this one has a blank line before it or after it. */
const HEADING = /((?:\r?\n[ \t]*){2,20}|\r?\n(?=#.*(?:\r?\n[ \t]*){2}))(?<=\n)(#{1,6} \S.*)/

const SENTENCE = /(?: \S+ \p{Ll}\S*[.!]|[。！]|^\p{Ll}+(?: \p{Ll}+){4,})$/u

/** As in "Important: never do this.", where a field has a name in small letters and seldom a whole sentence. */
const isProse = ({ key, value }: YamlEntry): boolean =>
  !/^[a-z]/.test(key) && [value].flat().some((text) => typeof text === 'string' && SENTENCE.test(text))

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
  *check({ document: { source, entries }, readers }) {
    const lastField = entries.findLastIndex(({ key }) => knownKey(key))
    const [last, next] = [entries[lastField], entries[lastField + 1]]
    if (readers.length === 0 || !last || !next || !isProse(next)) return
    const found = HEADING.exec(source.slice({ start: last.keySpan.end, end: next.keySpan.start }))
    if (!found) return
    const [, gap = '', heading = ''] = found
    const keysEnd = last.keySpan.end + found.index
    yield {
      at: source.at(spanAt(keysEnd + gap.length, heading.length)),
      message:
        'The frontmatter is not closed before this heading, so the text down to the next "---" is not among the instructions. Add a line "---" after the last key.',
      fixes: fixWith('Close the frontmatter', 'unsafe', [source.insert(keysEnd, `${source.eol}---`)]),
    }
  },
}
