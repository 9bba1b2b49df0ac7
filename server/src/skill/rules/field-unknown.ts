import type { Fix } from '../../core/diagnostic'
import { nearest } from '../../core/nearest'
import { quote } from '../../core/phrases'
import { FIELDS, skillWithFields } from '../../files/rules/examples'
import { type YamlEntry, isMap } from '../../syntax/yaml-block'
import type { SkillDocument } from '../document'
import { fixWith, removeField } from '../edits'
import { knownKey } from '../field-types'
import { type SkillRule, concernOf } from '../subject'

export const fieldUnknown: SkillRule = {
  code: 'skill/field-unknown',
  severity: 'error',
  summary: 'A chosen host does not know this key',
  why: 'The spec and an upload to Claude take only `name`, `description`, `license`, `compatibility`, `allowed-tools` and `metadata`, in lower case. Other facts can go under `metadata`. Open-Science keeps any key.',
  example: {
    targets: ['spec'],
    bad: skillWithFields(`${FIELDS}\nversion: 1.0.0`),
    good: skillWithFields(`${FIELDS}\nmetadata:\n  version: 1.0.0`),
  },
  *check({ document, readers }) {
    const { source, entries } = document
    for (const entry of readers.some(({ reacts }) => reacts.unknownField ?? reacts.keyCase) ? entries : []) {
      const spelling = knownKey(entry.key)
      const isMiscased = spelling !== entry.key && (spelling === 'name' || spelling === 'description')
      const concern = concernOf(
        readers,
        (host) =>
          !host.fields.includes(entry.key) &&
          (isMiscased
            ? (spelling === 'description' || host.reacts.noName !== undefined) && host.reacts.keyCase
            : host.reacts.unknownField),
      )
      if (!concern) continue
      const meant = nearest(
        entry.key,
        readers.flatMap((host) => (concern.hosts[host.target] ? host.fields : [])),
      )
      const canRename = meant !== undefined && meant !== entry.key && !entries.some(({ key }) => key === meant)
      yield {
        at: source.at(entry.keySpan),
        hosts: concern.hosts,
        subject: entry.key,
        message: `${quote(entry.key)} is an unknown field, so ${concern.effect}. ${canRename ? `Write "${meant}".` : 'Move it under "metadata", or remove it.'}`,
        fixes: canRename
          ? fixWith(`Change to "${meant}"`, meant === spelling ? 'safe' : 'unsafe', [
              source.replace(entry.keySpan, meant),
            ])
          : [
              ...moveUnderMetadata(document, entry),
              ...fixWith(`Remove "${entry.key}"`, 'manual', removeField(document, entry)),
            ],
      }
    }
  },
}

function moveUnderMetadata(document: SkillDocument, entry: YamlEntry): Fix[] {
  const { source, entries } = document
  const line = source.text.slice(entry.keySpan.start, source.lineAt(entry.valueSpan.end).end)
  const metadata = entries.find(({ key }) => key === 'metadata')
  const startsLine = source.position(entry.keySpan.start).column === 1
  if (typeof entry.value !== 'string' || /[\r\n]/.test(line) || !startsLine) return []
  const title = 'Move it under "metadata"'
  if (!metadata) return fixWith(title, 'manual', [source.insert(entry.keySpan.start, `metadata:${source.eol}  `)])
  const indent = source.text.slice(source.lineAt(metadata.valueSpan.start).start, metadata.valueSpan.start)
  if (!isMap(metadata.value) || Object.hasOwn(metadata.value, entry.key) || indent.trim() !== '') return []
  return fixWith(title, 'manual', [
    ...removeField(document, entry),
    source.insert(metadata.valueSpan.start, line + source.eol + indent),
  ])
}
