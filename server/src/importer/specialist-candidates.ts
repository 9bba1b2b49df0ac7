import type { Budget } from '../core/budget'
import type { Diagnostic } from '../core/diagnostic'
import type { CheckContext } from '../core/package'
import { maskSecrets } from '../core/secrets'
import { isWithin } from '../files/paths'
import { checkSpecialist } from '../specialist/load-specialist'
import { type Specialist, textOf } from '../specialist/specialist'
import { instructionsOf } from './bundle'
import { type Candidate, reasonFor } from './judgement'
import { BUNDLE_LIMITS } from './limits'

export interface JudgedSpecialist {
  candidates: Candidate[]
  diagnostics: Diagnostic[]
  budgets: Budget[]
}

/** Only Open-Science imports a Specialist, so it is a target whichever hosts are chosen. */
export const withApp = (context: CheckContext): CheckContext => ({
  ...context,
  targets: [...new Set(['open-science' as const, ...context.targets])],
})

/** A Specialist and its Skills, from a folder or from an archive alike. */
export function judgeSpecialist(specialist: Specialist, context: CheckContext): JudgedSpecialist {
  const { tree, bundled, profile, budgets } = specialist
  const { packages, diagnostics } = checkSpecialist(specialist, context)
  let room = BUNDLE_LIMITS.previewText.limit
  const candidates = packages.map((report): Candidate => {
    const folder = bundled.find((folder) => folder.tree.root === report.path)
    const own = diagnostics.filter(({ file }) => isWithin(report.path, file))
    if (!folder) {
      const prompt = textOf(profile, 'system_prompt')
      return {
        report,
        tree: () => tree,
        reason: reasonFor(report, own),
        instructions: maskSecrets(prompt ?? '') || undefined,
      }
    }
    const instructions = folder.skill && room > 0 ? instructionsOf(folder.skill) : undefined
    room -= instructions?.length ?? 0
    return { report, tree: () => folder.tree, reason: reasonFor(report, own), instructions }
  })
  return { candidates, diagnostics, budgets: Object.values(budgets) }
}
