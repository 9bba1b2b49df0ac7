import type { CheckContext, CheckResult, IdentityOf, PackageReport } from '../core/package'
import { runRules } from '../core/rule'
import { type FileTree, totalSize } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'
import { baseName, joinPath } from '../files/paths'
import { FILE_RULES } from '../files/rules'
import { JSON_RULES } from '../json/rules'
import { checkSkill, identityOf } from '../skill/check-skill'
import { DOCUMENT_NAME } from '../skill/document'
import { PROFILE_NAME } from './recognize'
import { SPECIALIST_RULES } from './rules'
import { type Specialist, listedIn, readSpecialist, specialistVerdict } from './specialist'

const mainFileOf = ({ tree, profile, manifest }: Specialist): string =>
  (profile ?? manifest)?.document.source.file ?? joinPath(tree.root, PROFILE_NAME)

/** The first report is the Specialist's. Those of its bundled Skills follow. */
export function checkSpecialist(specialist: Specialist, context: CheckContext): CheckResult {
  const { tree, manifest, profile, version, budgets, bundled } = specialist
  const file = mainFileOf(specialist)
  const verdict = specialistVerdict(specialist)
  const report: PackageReport = {
    kind: 'specialist',
    path: tree.root,
    file,
    ...verdict,
    outcome: verdict.installsAs === null ? 'refused' : 'imports',
    version: version ?? undefined,
    fileCount: budgets.files.used,
    size: budgets.size.used,
  }
  const skills = bundled.map((folder) =>
    folder.skill ? checkSkill(folder.skill, context, tree.root) : withoutDocument(folder.tree, tree.root),
  )
  return {
    packages: [report, ...skills.flatMap(({ packages }) => packages)],
    diagnostics: [
      ...[manifest, profile].flatMap((json) => (json ? runRules(JSON_RULES, json, json.document.source.file) : [])),
      ...runRules(SPECIALIST_RULES, { ...specialist, ...context }, file),
      ...runRules(FILE_RULES, tree, file),
      ...skills.flatMap(({ diagnostics }) => diagnostics),
    ],
  }
}

function withoutDocument(tree: FileTree, owner: string): CheckResult {
  const verdict = { name: null, description: null, installsAs: null, outcome: 'dropped' as const }
  const place = { path: tree.root, file: joinPath(tree.root, DOCUMENT_NAME), owner }
  return {
    packages: [{ kind: 'skill', ...place, ...verdict, fileCount: tree.files.size, size: totalSize(tree) }],
    diagnostics: [],
  }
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

export function loadSpecialist(tree: FileTree): LoadedPackage {
  const specialist = readSpecialist(tree)
  const skills = specialist.bundled.flatMap(({ skill }) => (skill ? identityOf(skill, tree.root) : []))
  return {
    tree,
    identities: [specialistIdentity(specialist), ...skills],
    check: (context) => checkSpecialist(specialist, context),
  }
}
