import { nearest } from '../../core/nearest'
import { capitalize, listOf, quote } from '../../core/phrases'
import type { Host } from '../../core/target'
import { FIELDS, skillWithFields } from '../../files/rules/examples'
import { flatten } from '../../open-science/skill-document'
import { type YamlEntry, isMap } from '../../syntax/yaml-block'
import { fixWith, removeField } from '../edits'
import { knownKey } from '../field-types'
import { moveUnderMetadata } from '../move-under-metadata'
import { type Concern, type SkillRule, type SkillSubject, concernOf } from '../subject'

export const fieldUnknown: SkillRule = {
  code: 'skill/field-unknown',
  severity: 'error',
  summary: 'A chosen host does not know this key',
  why: 'The spec and an upload to Claude take only `name`, `description`, `license`, `compatibility`, `allowed-tools` and `metadata`, in lower case. Other facts can go under `metadata`, and the fix moves them there with their comments, unless another chosen host reads them at the top. Open-Science keeps any key.',
  example: {
    targets: ['spec'],
    bad: skillWithFields(`${FIELDS}\nversion: 1.0.0`),
    good: skillWithFields(`${FIELDS}\nmetadata:\n  version: 1.0.0`),
  },
  *check(skill) {
    const { document } = skill
    const unknown = unknownFieldsOf(skill)
    const movable = unknown.filter((field) => canMove(skill, field)).map(({ entry }) => entry.key)
    // One fix moves them all, so that they keep their order.
    const what = movable.length === 1 ? 'it' : `the ${movable.length} unknown fields`
    const move = fixWith(`Move ${what} under "metadata"`, 'unsafe', moveUnderMetadata(document, movable))
    for (const field of unknown) {
      const { entry, concern, meant } = field
      const { key, keySpan } = entry
      yield {
        at: document.source.at(keySpan),
        hosts: concern.hosts,
        subject: key,
        message: `${quote(key)} is an unknown field, so ${concern.effect}. ${remedyFor(skill, field)}`,
        fixes:
          meant === undefined
            ? [
                ...(movable.includes(key) ? move : []),
                ...fixWith(`Remove "${key}"`, 'manual', removeField(document, entry)),
              ]
            : fixWith(`Change to "${meant}"`, meant === knownKey(key) ? 'safe' : 'unsafe', [
                document.source.replace(keySpan, meant),
              ]),
      }
    }
  },
}

interface UnknownField {
  entry: YamlEntry
  concern: Concern
  /** The known key that it is a slip for. */
  meant: string | undefined
  /** The labels of the chosen hosts that read it where it is. */
  readBy: string[]
}

function unknownFieldsOf({ document: { entries }, readers }: SkillSubject): UnknownField[] {
  if (!readers.some(({ reacts }) => reacts.unknownField ?? reacts.keyCase)) return []
  return entries.flatMap((entry) => {
    const spelling = knownKey(entry.key)
    const isMiscased =
      (spelling === 'name' || spelling === 'description') &&
      spelling !== entry.key &&
      !entries.some(({ key, value }) => key === spelling && flatten(value)?.trim())
    const concern = concernOf(
      readers,
      (host) =>
        !host.fields.includes(entry.key) &&
        (isMiscased
          ? (spelling === 'description' || host.reacts.noName !== undefined) && host.reacts.keyCase
          : host.reacts.unknownField),
    )
    if (!concern) return []
    const near = nearest(
      entry.key,
      readers.flatMap((host) => (concern.hosts[host.target] ? host.fields : [])),
    )
    const meant = entries.some(({ key }) => key === near) ? undefined : near
    // The app ignores the letter case of a key.
    const reads = ({ fields, judgedByModel }: Host): boolean =>
      fields.some((field) => field === (judgedByModel ? spelling : entry.key))
    return { entry, concern, meant, readBy: readers.filter(reads).map(({ label }) => label) }
  })
}

const fitsUnderMetadata = ({ value }: YamlEntry, readers: readonly Host[]): boolean =>
  typeof value === 'string' || !readers.some(({ textValuesOnly }) => textValuesOnly)

function canMove({ document, readers }: SkillSubject, { entry, meant, readBy }: UnknownField): boolean {
  const metadata = document.entries.find(({ key }) => key === 'metadata')?.value
  return (
    meant === undefined &&
    readBy.length === 0 &&
    !(isMap(metadata) && Object.hasOwn(metadata, entry.key)) &&
    fitsUnderMetadata(entry, readers) &&
    !document.source.at(entry.keySpan).silences?.includes(fieldUnknown.code)
  )
}

function remedyFor({ readers }: SkillSubject, { entry, meant, readBy }: UnknownField): string {
  if (meant !== undefined) return `Write "${meant}".`
  const form = fitsUnderMetadata(entry, readers) ? '' : ' as one line of text'
  if (readBy.length === 0) return `Move it under "metadata"${form}, or remove it.`
  return `${capitalize(listOf(readBy))} ${readBy.length === 1 ? 'reads' : 'read'} it here. Remove it only if you can do without it there.`
}
