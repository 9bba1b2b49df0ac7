import type { Diagnostic } from '../core/diagnostic'
import type { Identity, IdentityOf } from '../core/package'
import { runRules, wanted } from '../core/rule'
import { baseName, joinPath } from '../files/paths'
import { checkFiles } from '../files/rules'
import { JSON_RULES } from '../json/rules'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { identityOf } from '../skill/check-skill'
import { SPECIALIST_RULES } from './rules'
import { type Specialist, type SpecialistSubject, listedIn } from './specialist'

const mainFileOf = ({ tree, profile, manifest }: Specialist): string =>
  (profile ?? manifest)?.document.source.file ?? joinPath(tree.root, PROFILE_NAME)

/** Runs the rules for a Specialist's own documents, and for the files of its whole tree. */
export function checkSpecialist(subject: SpecialistSubject): Diagnostic[] {
  const { tree, manifest, profile } = subject
  const file = mainFileOf(subject)
  return [
    ...[manifest, profile].flatMap((json) => (json ? runRules(JSON_RULES, json, json.document.source.file) : [])),
    ...runRules(wanted(SPECIALIST_RULES, subject), subject, file),
    ...checkFiles(tree, subject, file),
  ]
}

function specialistIdentity(specialist: Specialist): IdentityOf<'specialist'> {
  const { tree, profile, id, version, name } = specialist
  return {
    kind: 'specialist',
    path: tree.root,
    name: name ?? baseName(tree.root),
    file: mainFileOf(specialist),
    nameRange: profile && name !== null ? profile.document.source.range(profile.document.valueSpan(['name'])) : null,
    id,
    version,
    skills: [...listedIn(specialist, 'skill_ids').keys()],
    connectors: [...listedIn(specialist, 'connector_ids').keys()],
  }
}

/** The Specialist's, and then those of its bundled Skills. */
export const identitiesOf = (specialist: Specialist): Identity[] => [
  specialistIdentity(specialist),
  ...specialist.bundled.flatMap(({ skill }) => (skill ? identityOf(skill, specialist.tree.root) : [])),
]
