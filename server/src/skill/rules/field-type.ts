import type { Fix } from '../../core/diagnostic'
import { FIELDS, skillWithFields } from '../../files/rules/examples'
import type { SkillDocument } from '../../open-science/skill-document'
import { type YamlEntry, yamlScalar } from '../../syntax/yaml-block'
import { fixWith } from '../edits'
import { takesText, wantedType } from '../field-types'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const fieldType: SkillRule = {
  code: 'skill/field-type',
  severity: 'error',
  summary: 'A field has a value of the wrong kind for a chosen host',
  why: 'Hosts other than Open-Science expect text, a map, true or false, or one of a few words under each key that they know. Codex skips a Skill whose `metadata` is plain text.',
  example: {
    targets: ['codex'],
    bad: skillWithFields(`${FIELDS}\nmetadata: data team`),
    good: skillWithFields(`${FIELDS}\nmetadata:\n  team: data`),
  },
  *check({ document, readers }) {
    for (const entry of readers.some(({ typedFields }) => typedFields) ? document.entries : []) {
      const wanted = readers.map((host) => wantedType(document, entry, host)).find(Boolean)
      const concern = concernOf(readers, (host) => !!wantedType(document, entry, host) && host.reacts.wrongFieldType)
      if (!concern) continue
      const { remedy, fixes } = joinList(document, entry) ?? { remedy: '', fixes: [] }
      const message = `The value of ${entry.key} is not ${wanted}, so ${concern.effect}.${remedy}`
      yield { at: placeOf(document, entry), hosts: concern.hosts, subject: entry.key, message, fixes }
    }
  },
}

/** For a list where text is wanted. Tools have spaces between them, and anything else has commas. */
function joinList(
  { source }: SkillDocument,
  { key, keySpan, value, valueSpan }: YamlEntry,
): { remedy: string; fixes: Fix[] } | undefined {
  if (!Array.isArray(value) || !takesText(key) || !value.every((item) => typeof item === 'string')) return undefined
  const areTools = key === 'allowed-tools'
  const span = { start: keySpan.end, end: valueSpan.end }
  const losesNothing = areTools && value.every((tool) => TOOL.test(tool)) && !/[#&]/.test(source.slice(span))
  const edit = source.replace(span, `: ${yamlScalar(value.join(areTools ? ' ' : ', '))}`)
  return {
    remedy: ` Write its items with no brackets or dashes, and with ${areTools ? 'spaces' : 'commas'} between them.`,
    fixes: fixWith('Write the list as one line of text', losesNothing ? 'safe' : 'unsafe', [edit]),
  }
}

/** `Read` or `Bash(git add:*)`. */
const TOOL = /^[^\s(),]+(?:\([^()]*\))?$/
