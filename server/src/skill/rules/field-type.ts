import type { Edit, Fix } from '../../core/diagnostic'
import type { Reaction } from '../../core/host'
import { plural, quote } from '../../core/phrases'
import type { Host } from '../../core/target'
import { FIELDS, skillWithFields } from '../../files/rules/examples'
import type { SkillDocument } from '../../open-science/skill-document'
import { type YamlEntry, isMap, quoteYaml, readYaml, yamlScalar } from '../../syntax/yaml-block'
import { fixWith, setValue } from '../edits'
import { isLooseBoolean, looksLikeNoText, schemaFaults, takesText, wantedType } from '../field-types'
import { type SkillRule, concernOf, placeOf } from '../subject'
import { listSome } from '../wrong-word'

export const fieldType: SkillRule = {
  code: 'skill/field-type',
  severity: 'error',
  summary: 'A field has a value of the wrong kind for a chosen host',
  why: 'Hosts other than Open-Science expect a certain kind of value for each key that they know. For example, `metadata` needs indented `key: value` lines, and Codex skips a Skill where it is plain text. Copilot takes `true` and `false`, but not `True` or `yes`.',
  example: {
    targets: ['codex'],
    bad: skillWithFields(`${FIELDS}\nmetadata: data team`),
    good: skillWithFields(`${FIELDS}\nmetadata:\n  team: data`),
  },
  *check({ document, readers }) {
    for (const entry of readers.some(({ typedFields }) => typedFields) ? document.entries : []) {
      const wanted = readers.map((host) => wantedType(document, entry, host)).find(Boolean)
      const concern = concernOf(readers, (host) => !!wantedType(document, entry, host) && reactionTo(entry, host))
      if (!concern) continue
      const { remedy, fixes, marked = entry } = mendOf(document, entry)
      const message = `The value of ${entry.key} is not ${wanted}, so ${concern.effect}.${remedy}`
      yield { at: placeOf(document, marked), hosts: concern.hosts, subject: entry.key, message, fixes }
    }
  },
}

const reactionTo = ({ key }: YamlEntry, { reacts }: Host): Reaction | undefined =>
  (key === 'description' ? reacts.descriptionIsList : undefined) ?? reacts.wrongFieldType

interface Mend {
  remedy: string
  fixes: Fix[]
  /** The part of the value that is at fault. */
  marked?: YamlEntry
}

function mendOf(document: SkillDocument, entry: YamlEntry): Mend {
  const { key, value } = entry
  if (key === 'metadata' && isMap(value)) return flattenInner(document, entry)
  if (takesText(key) && isListOfText(value)) return joinList(document, entry, value)
  if (isLooseBoolean(entry)) return spellBoolean(document, entry)
  if (takesText(key) && typeof value === 'string' && looksLikeNoText(document, entry)) {
    const fixes = fixWith('Put it in quotes', 'safe', [setValue(document, entry, quoteYaml(value))])
    return { remedy: ' Put it in quotes.', fixes }
  }
  const isMeasured = typeof value === 'string' && schemaFaults(document).get(entry)?.keyword === 'maxLength'
  return { remedy: isMeasured ? ` It has ${plural([...value].length, 'character')}. Shorten it.` : '', fixes: [] }
}

function spellBoolean(document: SkillDocument, entry: YamlEntry): Mend {
  const meant = String(/^(?:true|yes|on|1)$/i.test(String(entry.value)))
  return { remedy: ` Write ${meant}.`, fixes: fixWith(`Write ${meant}`, 'safe', [setValue(document, entry, meant)]) }
}

const isListOfText = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string')

/** Tools have spaces between them, and anything else has commas. */
const asOneLine = ({ source }: SkillDocument, { key, keySpan, valueSpan }: YamlEntry, items: string[]): Edit =>
  source.replace(
    { start: keySpan.end, end: valueSpan.end },
    `: ${yamlScalar(items.join(key === 'allowed-tools' ? ' ' : ', '))}`,
  )

function joinList(document: SkillDocument, entry: YamlEntry, items: string[]): Mend {
  const areTools = entry.key === 'allowed-tools'
  const written = document.source.slice({ start: entry.keySpan.end, end: entry.valueSpan.end })
  const losesNothing = areTools && items.every((tool) => TOOL.test(tool)) && !/[#&]/.test(written)
  return {
    remedy: ` Write its items with no brackets or dashes, and with ${areTools ? 'spaces' : 'commas'} between them.`,
    fixes: fixWith('Write the list as one line of text', losesNothing ? 'safe' : 'unsafe', [
      asOneLine(document, entry, items),
    ]),
  }
}

/** For the lists and maps under `metadata`. Another program may read them, so joining a list is a guess. */
function flattenInner(document: SkillDocument, { keySpan, valueSpan }: YamlEntry): Mend {
  const { source } = document
  const lineStart = source.lineAt(valueSpan.start).start
  const reading = readYaml(source.text, { ...valueSpan, start: lineStart > keySpan.end ? lineStart : valueSpan.start })
  const inner = reading.kind === 'read' ? reading.entries.filter(({ value }) => value instanceof Object) : []
  const [first] = inner
  if (!first) return { remedy: '', fixes: [] }
  const edits = inner.flatMap((each) => (isListOfText(each.value) ? asOneLine(document, each, each.value) : []))
  // Between braces a comma would end the value, and a comment would be lost.
  const canJoin = edits.length === inner.length && !/^\{|\s#/.test(source.slice(valueSpan))
  return {
    marked: { ...first, valueSpan: first.keySpan },
    remedy: ` Write ${listSome(inner.map(({ key }) => quote(key)))} as text, and not as a list or with keys below.`,
    fixes: canJoin ? fixWith('Write each list as one line of text', 'unsafe', edits) : [],
  }
}

/** `Read` or `Bash(git add:*)`. */
const TOOL = /^[^\s(),]+(?:\([^()]*\))?$/
