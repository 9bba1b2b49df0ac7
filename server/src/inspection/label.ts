import { maskSecrets } from '../core/secrets'
import { baseName } from '../files/paths'
import { type SkillDocument, entryFor, fieldOf, flatten } from '../open-science/skill-document'
import { documentOf } from '../open-science/skill-verdict'
import { textOf } from '../open-science/specialist-files'
import { readSpecialist } from '../specialist/specialist'
import type { Contents } from './contents'

export interface Label {
  name: string
  description: string | null
  version: string | null
}

/** The Agent Skills specification keeps a version under `metadata`. */
function versionOf(document: SkillDocument): string | undefined {
  const metadata = entryFor(document, 'metadata')?.value
  const nested = metadata instanceof Object && 'version' in metadata ? flatten(metadata.version) : undefined
  return fieldOf(document, 'version') ?? nested
}

/** What a package says of itself, masked. A Specialist goes by its id, and one with no name by its folder. */
export function labelOf({ kind, tree }: Contents): Label {
  const document = kind === 'skill' ? documentOf(tree) : undefined
  const specialist = kind === 'specialist' ? readSpecialist(tree) : undefined
  const [name, description, version] = document
    ? [fieldOf(document, 'name'), fieldOf(document, 'description'), versionOf(document)]
    : [specialist?.id, textOf(specialist?.profile, 'description'), specialist?.version]
  const masked = (text: string | null | undefined): string | null => (text?.trim() ? maskSecrets(text.trim()) : null)
  return {
    name: masked(name) ?? maskSecrets(baseName(tree.root).replace(/(\.zip|\.skill)?!$/i, '')),
    description: masked(description),
    version: masked(version),
  }
}
