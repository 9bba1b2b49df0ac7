import { FileSource } from '../archive/byte-source'
import { UnreadableArchive } from '../archive/directory'
import { formatLimit, spend } from '../core/budget'
import type { CheckContext } from '../core/package'
import { formatSize } from '../core/phrases'
import { type RulePage, checkFailed } from '../core/rule'
import type { TaskControl } from '../core/task'
import { baseName } from '../files/paths'
import { SPECIALIST_LIMITS } from '../specialist/budgets'
import { Findings, quotePath } from './findings'
import { type Judgement, emptyJudgement } from './judgement'
import { BUNDLE_LIMITS } from './limits'
import { overBudget } from './rules/over-budget'
import { unreadable } from './rules/unreadable'
import { SkillArchive } from './skill-archive'
import { findSpecialist, judgeSpecialistArchive } from './specialist-archive'
import { withApp } from './specialist-candidates'
import { PastLimit, Unpacker } from './unpacker'

/**
 * Reads the archive at an engine path as Open-Science does, and writes nothing. Any fault of its content is a
 * diagnostic. The candidates' trees read from the file, and throw a `Refusal` if it has changed since.
 */
export async function openArchive(path: string, context: CheckContext, control?: TaskControl): Promise<Judgement> {
  const source = new FileSource(path)
  const name = quotePath(baseName(path))
  function refused(rule: RulePage, message: string): Judgement {
    const judgement = { ...emptyJudgement(), budgets: [spend(BUNDLE_LIMITS.archiveSize, source.size)] }
    new Findings(judgement.diagnostics, context.targets).add(rule, path, message)
    return judgement
  }

  const unpacker = new Unpacker(control)
  const tooLarge = `${name} is ${formatSize(source.size)}. Open-Science refuses any archive over ${formatLimit(BUNDLE_LIMITS.archiveSize)}, and a Specialist's over ${formatLimit(SPECIALIST_LIMITS.archive)}.`
  if (source.size > BUNDLE_LIMITS.archiveSize.limit) return refused(overBudget, tooLarge)
  try {
    const zip = await unpacker.open(path, source)
    const folder = await findSpecialist(zip, unpacker)
    if (folder !== undefined) return await judgeSpecialistArchive(zip, folder, unpacker, withApp(context))
    return await new SkillArchive(zip, unpacker, context).judge()
  } catch (error) {
    if (error instanceof UnreadableArchive)
      return refused(unreadable, `${name} ${error.message}, so Open-Science will refuse it.`)
    if (!(error instanceof PastLimit)) throw error
    const message = `Skillwright stops reading an archive ${error.message}, and ${name} goes past that. It may be built to fill the memory or the disk: do not import it. If it is yours, split it.`
    return refused(checkFailed, message)
  }
}
