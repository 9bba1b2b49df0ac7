import type { Edit, Span } from '../core/diagnostic'
import type { Finding } from '../core/rule'
import type { Host } from '../core/target'
import type { SkillDocument } from '../open-science/skill-document'
import { spanAt, withChanges } from '../syntax/repair'
import { type YamlEntry, isMap, readYaml } from '../syntax/yaml-block'
import { asSpaces } from '../syntax/yaml-layout-faults'
import { fixWith } from './edits'
import { knownKey } from './field-types'
import { concernOf } from './subject'

/** The spaces of a web page or of a Chinese keyboard. */
const FALSE_INDENT = /^[\u00a0\u3000][ \u00a0\u3000]*/

/** To YAML, a line that starts with such a space is a key of its own. The lines of one run share a finding. */
export function* falseIndents(document: SkillDocument, readers: Host[]): Generator<Finding> {
  const { source, entries } = document
  const isOdd = ({ key, keySpan }: YamlEntry): boolean => FALSE_INDENT.test(key) && source.slice(keySpan) === key
  for (const [index, above] of entries.entries()) {
    const next = entries[index + 1]
    if (!next || isOdd(above) || !isOdd(next)) continue
    // Under a text or a list, a known key is meant for the first column. Other rules report a lost name or description.
    const meant = above.value && !isMap(above.value) ? knownKey(next.key.trim()) : undefined
    if (meant === 'name' || meant === 'description') continue
    const key = meant ?? knownKey(above.key) ?? ''
    const effect = `will not read this line as ${meant ? 'the' : 'a part of the'} ${key}`
    const concern = concernOf(readers, (host) => host.fields.includes(key) && { severity: 'warning', effect })
    if (!concern) continue
    const end = entries.findIndex((entry, at) => at > index && !isOdd(entry))
    const run = entries.slice(index + 1, end < 0 ? undefined : end)
    const edits = reindented(document, run, meant ? spacesFor(next).length : 0)
    const remedy = meant
      ? 'Remove it'
      : `Type ordinary spaces${edits.length > 0 ? '' : ', and put the whole value in quotes'}`
    yield {
      at: source.at(indentOf(next)),
      hosts: concern.hosts,
      subject: key,
      message: `This indentation only looks like spaces, so ${concern.effect}. ${remedy}.`,
      fixes: fixWith(meant ? 'Remove the indentation' : 'Indent with spaces', 'unsafe', edits),
    }
  }
}

const writtenIndent = ({ key }: YamlEntry): string => FALSE_INDENT.exec(key)?.[0] ?? ''
const indentOf = (entry: YamlEntry): Span => spanAt(entry.keySpan.start, writtenIndent(entry).length)
const spacesFor = (entry: YamlEntry): string => asSpaces(writtenIndent(entry))

/** The lines with ordinary spaces, less `outdent` of them. None where the YAML would then break. */
function reindented({ source, block }: SkillDocument, run: readonly YamlEntry[], outdent: number): Edit[] {
  if (!block) return []
  const changes = run.map((entry) => ({ span: indentOf(entry), text: spacesFor(entry).slice(outdent) }))
  const isSound = readYaml(withChanges(source.text, block, changes)).kind === 'read'
  return isSound ? changes.map(({ span, text }) => source.replace(span, text)) : []
}
