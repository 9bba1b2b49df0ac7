import { type SkillDocument, fieldOf } from './document'
import type { Host } from './hosts'

/** The length that `host` holds against its limit. */
export function descriptionLength(document: SkillDocument, { target, description }: Host): number {
  const written = fieldOf(document, 'description') ?? ''
  // The app folds white space, which changes the length only where there is a run of it.
  const listed = target === 'open-science' ? written.replace(/\s{2,}/g, ' ') : written
  const text = listed.trim() + (description?.with ? (fieldOf(document, description.with) ?? '') : '')
  return description?.counts === 'code points' ? [...text].length : text.length
}
