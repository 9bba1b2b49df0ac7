import schema from '../../../schemas/skill-frontmatter.schema.json'
import type { Fix, Place } from '../core/diagnostic'
import { matchAt } from '../core/match-at'
import { nearest } from '../core/nearest'
import { quote } from '../core/phrases'
import { type SkillDocument, fieldOf } from '../open-science/skill-document'
import { knownKey } from './field-types'
import { firstLine } from './subject'

/** Whether the frontmatter's schema requires `key`, and the document has no text under it. */
export const lacksRequired = (document: SkillDocument, key: string): boolean =>
  schema.required.includes(key) && !fieldOf(document, key)?.trim()

/** Says why `key` is absent where a slip explains it, and points at the slip. */
export function explainAbsence(document: SkillDocument, key: string): { at: Place; cause: string; fixes: Fix[] } {
  const { source, entries } = document
  const slip = entries.find((entry) => !knownKey(entry.key) && (nearest(entry.key, [key]) ?? isGlued(entry.key, key)))
  if (!slip) return { at: firstLine(document), cause: `The frontmatter has no ${key}`, fixes: [] }
  if (isGlued(slip.key, key)) {
    const start = slip.keySpan.start + key.length
    // The colon may be typed twice.
    const span = { start, end: start + (matchAt(/[:：]+[ \t]*/y, source.text, start)?.[0].length ?? 1) }
    const fixes: Fix[] = [{ title: 'Write ": " after the key', safety: 'safe', edits: [source.replace(span, ': ')] }]
    return { at: source.at(span), cause: `Without an ordinary colon and a space here there is no ${key}`, fixes }
  }
  const fixes: Fix[] = [
    { title: `Change the key to "${key}"`, safety: 'unsafe', edits: [source.replace(slip.keySpan, key)] },
  ]
  return { at: source.at(slip.keySpan), cause: `${quote(slip.key)} is not the key "${key}"`, fixes }
}

const isGlued = (written: string, key: string): boolean =>
  written.startsWith(`${key}:`) || written.startsWith(`${key}：`)
