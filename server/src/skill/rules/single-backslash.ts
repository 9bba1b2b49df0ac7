import { skillWithFields } from '../../files/rules/examples'
import { UNMEANT_ESCAPE, withSharesEscaped } from '../../syntax/json-backslashes'
import { fixWith } from '../edits'
import { knownKey } from '../field-types'
import type { SkillRule } from '../subject'

/** Beside those of JSON: the escapes that only YAML has, a tab before a word, and the start of a Windows path. */
const ESCAPE = new RegExp(
  String.raw`${UNMEANT_ESCAPE.source}|\\(?:[0aveN_LP]|t(?=[a-z]))|(?<=[\s"](?:[A-Za-z]:|\.{1,2}))\\n(?=[a-z])`,
  'gu',
)
/** A backslash, with what follows it where that shows it to be a deliberate escape. */
const BACKSLASH = /\\(?:["\\\s]|n(?![a-z])|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})?/g

const saying = (formula: string): ReturnType<typeof skillWithFields> =>
  skillWithFields(`name: audit\ndescription: "Audits the ${formula} of a table."`)

export const singleBackslash: SkillRule = {
  code: 'skill/single-backslash',
  severity: 'warning',
  summary: 'A formula or a Windows path has a backslash that YAML reads as something else',
  why: 'Between double quotes, YAML reads a single backslash before some letters as an invisible character, such as a tab. The Skill imports, but `\\alpha` or `C:\\tools` is no longer what you typed.',
  example: { bad: saying('\\alpha'), good: saying('\\\\alpha') },
  *check({ document: { source, entries }, readers }) {
    for (const { key, valueSpan } of entries) {
      const written = source.slice(valueSpan)
      if (!written.startsWith('"') || !readers.some(({ fields }) => fields.includes(knownKey(key) ?? ''))) continue
      const first = [...written.matchAll(ESCAPE)].find(([found]) => found !== '\\\\')
      if (!first) continue
      const start = valueSpan.start + first.index
      const doubled = withSharesEscaped(written).replace(BACKSLASH, (found) => (found === '\\' ? '\\\\' : found))
      yield {
        at: source.at({ start, end: start + 2 }),
        subject: key,
        message: `Between double quotes, YAML reads ${first[0]} as an invisible character, so this text is not what you typed. Write each backslash twice.`,
        fixes: fixWith('Write each backslash twice', 'unsafe', [source.replace(valueSpan, doubled)]),
      }
    }
  },
}
