import type { Host } from '../core/target'
import { type SkillDocument, fieldOf } from '../open-science/skill-document'

/** The length that `host` holds against its limit. */
export function descriptionLength(document: SkillDocument, { description }: Host): number {
  const written = fieldOf(document, 'description') ?? ''
  // Only a run of white space changes the length when it collapses.
  const listed = description?.collapsesWhiteSpace ? written.replace(/\s{2,}/g, ' ') : written
  const text = listed.trim() + (description?.with ? (fieldOf(document, description.with) ?? '') : '')
  return description?.counts === 'code points' ? [...text].length : text.length
}

/** The description without what makes no difference to a reader. */
export const comparableDescription = (document: SkillDocument): string | undefined =>
  fieldOf(document, 'description')?.trim().replace(/\s+/g, ' ').toLowerCase() || undefined
