import type { Diagnostic } from '../core/diagnostic'
import type { CheckContext, IdentityOf } from '../core/package'
import { runRules, wanted } from '../core/rule'
import { baseName } from '../files/paths'
import { checkFiles } from '../files/rules'
import type { Candidate } from '../open-science/candidate'
import { helperIdentitiesOf } from '../open-science/helpers/manifest'
import { entryFor, fieldOf } from '../open-science/skill-document'
import { importedName } from '../open-science/skill-name'
import { comparableDescription } from './description'
import { checkHelpers } from './helpers/check-helpers'
import { SKILL_RULES } from './rules'
import type { Skill } from './skill'
import { subjectOf } from './subject'

/** A bundled Skill's files are checked with those of its Specialist. */
export function checkSkill(skill: Skill, candidate: Candidate, context: CheckContext): Diagnostic[] {
  const { file } = skill.document.source
  const { tree } = skill
  const isBundled = skill.placement === 'bundled'
  const subject = subjectOf(skill, context, candidate)
  const name = candidate.name ?? baseName(tree.root)
  return [
    ...runRules(wanted(SKILL_RULES, context), subject, file),
    ...(subject.hosts.some((host) => host.judgedByModel)
      ? checkHelpers(
          { tree, name, causes: candidate.causes, catalog: context.catalog, helpersBeside: context.helpersBeside },
          isBundled,
        )
      : []),
    ...(isBundled ? [] : checkFiles(tree, context, file)),
  ]
}

/** A Skill whose block is broken keeps its name here, so that one fault does not spread to what refers to it. */
export function identityOf({ tree, document, folderName }: Skill, owner?: string): IdentityOf<'skill'> {
  const span = entryFor(document, 'name')?.valueSpan
  const name = importedName(fieldOf(document, 'name') ?? '') ?? folderName ?? ''
  const nameRange = span ? document.source.range(span) : null
  const [description, helpers] = [comparableDescription(document), helperIdentitiesOf(tree)]
  return { kind: 'skill', path: tree.root, name, file: document.source.file, nameRange, owner, description, helpers }
}
