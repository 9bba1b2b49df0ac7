import type { CheckContext, CheckResult, IdentityOf, Outcome, Verdict } from '../core/package'
import { runRules } from '../core/rule'
import type { FileTree } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'
import { FILE_RULES } from '../files/rules'
import { entryFor, fieldOf } from './document'
import { importedName } from './name'
import { SKILL_RULES } from './rules'
import { type Skill, readSkill, verdictOf } from './skill'
import { subjectOf } from './subject'

/** `owner` is the folder of the Specialist that bundles it, whose own check covers the files of its whole tree. */
export function checkSkill(skill: Skill, context: CheckContext, owner?: string): CheckResult {
  const { file } = skill.document.source
  const verdict = verdictOf(skill, context.builtIns)
  const report = {
    kind: 'skill' as const,
    path: skill.tree.root,
    file,
    name: verdict.name,
    description: verdict.description,
    installsAs: verdict.installsAs,
    outcome: outcomeOf(skill, verdict),
    owner,
    version: fieldOf(skill.document, 'version'),
    targets: context.targets,
    fileCount: skill.budgets.files.used,
    size: skill.budgets.size.used,
  }
  const diagnostics = runRules(SKILL_RULES, subjectOf(skill, context, verdict), file)
  if (skill.placement !== 'bundled') diagnostics.push(...runRules(FILE_RULES, skill.tree, file))
  return { packages: [report], diagnostics }
}

function outcomeOf({ placement }: Skill, { name, installsAs }: Verdict): Outcome {
  if (installsAs === null) return placement === 'bundled' ? 'dropped' : 'refused'
  return installsAs === name ? 'imports' : 'changed'
}

/** A Skill whose block is broken keeps its name here, so that one fault does not spread to what refers to it. */
export function identityOf({ tree, document, folderName }: Skill, owner?: string): IdentityOf<'skill'> {
  const span = entryFor(document, 'name')?.valueSpan
  const name = importedName(fieldOf(document, 'name') ?? '') ?? folderName ?? ''
  const nameRange = span ? document.source.range(span) : null
  return { kind: 'skill', path: tree.root, name, file: document.source.file, nameRange, owner }
}

export function loadSkill(tree: FileTree): LoadedPackage {
  const skill = readSkill(tree, 'folder')
  if (!skill) throw new Error(tree.faults[0]?.detail ?? 'its SKILL.md is not a file of the folder')
  return { tree, identities: [identityOf(skill)], check: (context) => checkSkill(skill, context) }
}
