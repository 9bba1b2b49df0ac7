import type { Diagnostic } from '../core/diagnostic'
import type { CheckContext, IdentityOf } from '../core/package'
import { runRules } from '../core/rule'
import { FILE_RULES } from '../files/rules'
import type { Candidate } from '../open-science/candidate'
import { entryFor, fieldOf } from './document'
import { importedName } from './name'
import { SKILL_RULES } from './rules'
import type { Skill } from './skill'
import { subjectOf } from './subject'

/** A bundled Skill's files are checked with those of its Specialist. */
export function checkSkill(skill: Skill, candidate: Candidate, context: CheckContext): Diagnostic[] {
  const { file } = skill.document.source
  const diagnostics = runRules(SKILL_RULES, subjectOf(skill, context, candidate), file)
  return skill.placement === 'bundled' ? diagnostics : [...diagnostics, ...runRules(FILE_RULES, skill.tree, file)]
}

/** A Skill whose block is broken keeps its name here, so that one fault does not spread to what refers to it. */
export function identityOf({ tree, document, folderName }: Skill, owner?: string): IdentityOf<'skill'> {
  const span = entryFor(document, 'name')?.valueSpan
  const name = importedName(fieldOf(document, 'name') ?? '') ?? folderName ?? ''
  const nameRange = span ? document.source.range(span) : null
  return { kind: 'skill', path: tree.root, name, file: document.source.file, nameRange, owner }
}
