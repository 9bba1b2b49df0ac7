import { capitalize } from '../core/phrases'
import { type SkillDocument, fieldOf } from '../open-science/skill-document'

export const oneLine = (text: string | null | undefined): string | undefined =>
  text?.replace(/\s+/g, ' ').trim() || undefined

/** What the Specialist marketplace shows of a bundled Skill, unless its author says otherwise. */
export const listingTextOf = (id: string, document: SkillDocument | undefined): { title: string; about?: string } => ({
  title: oneLine(document && fieldOf(document, 'displayname')) ?? id.split('-').map(capitalize).join(' '),
  about: oneLine(document && fieldOf(document, 'description')),
})
