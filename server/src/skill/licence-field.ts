import { type SkillDocument, entryFor, fieldOf, flatten } from '../open-science/skill-document'
import { isMap } from '../syntax/yaml-block'

/** The text under `license`, or else under `metadata.license`. */
export function declaredLicence(document: SkillDocument): string | undefined {
  const metadata = entryFor(document, 'metadata')?.value
  return (
    (fieldOf(document, 'license') ?? (isMap(metadata) ? flatten(metadata.license) : undefined))?.trim() || undefined
  )
}
