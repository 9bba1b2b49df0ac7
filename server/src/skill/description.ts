import { type SkillDocument, fieldOf } from './document'
import type { Host } from './hosts'

/** The length that `host` holds against its limit. */
export function descriptionLength(document: SkillDocument, { target, description }: Host): number {
  const written = fieldOf(document, 'description') ?? ''
  const listed = target === 'open-science' ? written.replace(/\s+/g, ' ') : written
  const text = listed.trim() + (description?.with ? (fieldOf(document, description.with) ?? '') : '')
  return description?.counts === 'code points' ? [...text].length : text.length
}
