import type { Span } from '../core/diagnostic'
import type { Finding } from '../core/rule'
import type { Host } from '../core/target'
import type { SkillDocument } from '../open-science/skill-document'
import type { YamlEntry } from '../syntax/yaml-block'
import { fixWith } from './edits'
import { knownKey } from './field-types'
import { concernOf } from './subject'

/** The spaces of a web page or of a Chinese keyboard. */
const FALSE_INDENT = /^[\u00a0\u3000][ \u00a0\u3000]*/

/** To YAML, a line that starts with such a space is a key of its own. The lines of one run share a finding. */
export function* falseIndents({ source, entries }: SkillDocument, readers: Host[]): Generator<Finding> {
  const indentOf = ({ key, keySpan: { start } }: YamlEntry): Span => ({
    start,
    end: start + (FALSE_INDENT.exec(key)?.[0].length ?? 0),
  })
  const isOdd = ({ key, keySpan }: YamlEntry): boolean => FALSE_INDENT.test(key) && source.slice(keySpan) === key
  for (const [index, above] of entries.entries()) {
    const next = entries[index + 1]
    if (!next || isOdd(above) || !isOdd(next)) continue
    // Under a finished value, a known key is meant for the first column. Other rules report a lost name or description.
    const meant = above.value ? knownKey(next.key.trim()) : undefined
    if (meant === 'name' || meant === 'description') continue
    const key = meant ?? knownKey(above.key) ?? ''
    const effect = `will not read this line as ${meant ? 'the' : 'a part of the'} ${key}`
    const concern = concernOf(readers, (host) => host.fields.includes(key) && { severity: 'warning', effect })
    if (!concern) continue
    const end = entries.findIndex((entry, at) => at > index && !isOdd(entry))
    const spans = entries.slice(index + 1, end < 0 ? undefined : end).map(indentOf)
    const edits = spans.map((span) => source.replace(span, meant ? '' : ' '.repeat(span.end - span.start)))
    yield {
      at: source.at(indentOf(next)),
      hosts: concern.hosts,
      subject: key,
      message: `This indentation only looks like spaces, so ${concern.effect}. ${meant ? 'Remove it' : 'Type ordinary spaces'}.`,
      fixes: fixWith(meant ? 'Remove the indentation' : 'Indent with spaces', 'unsafe', edits),
    }
  }
}
