import { formatAmount, formatLimit } from '../../core/budget'
import { formatSize, plural, quotePath } from '../../core/phrases'
import { isFatal } from '../../open-science/cause'
import { isArchiveName } from '../../open-science/listing'
import { LIMITS } from '../../open-science/release'
import { packedWith } from './samples'
import { type ArchiveRule, describeEntryFault } from './telling'

const SPLIT = 'Split the Skills into several bundles, which Skillwright can do when it packages their folder.'

const ADVICE = {
  'too-deep': 'Use fewer folders, or package this Skill alone, with no folder around it.',
  'too-many-entries': SPLIT,
  'no-room': SPLIT,
  'entry-too-large': `The limit for one file of a Skill is ${formatLimit(LIMITS.skill.fileSize)}.`,
}

export const overBudget: ArchiveRule = {
  code: 'archive/over-budget',
  severity: 'error',
  summary: "An archive exceeds one of Open-Science's budgets",
  why: 'Open-Science limits the size, the number of files and Skills, the depth and the compression of an archive. It refuses each Skill that does not fit. It refuses a Specialist as a whole. A preview shows every budget, and package --split writes as many bundles as are needed. In a folder, the same faults are `budget/folder-depth`, `budget/file-size` and `specialist/over-budget`.',
  example: packedWith({ 'count/1/2/3/4/5/6/7/8/a.csv': 'a\n' }, { 'count/1/2/3/4/5/6/7/a.csv': 'a\n' }),
  tell(cause) {
    switch (cause.kind) {
      case 'too-deep':
      case 'too-many-entries':
      case 'entry-too-large':
      case 'no-room': {
        const severity = isFatal(cause) ? 'error' : 'warning'
        const isInner = cause.kind === 'entry-too-large' && cause.effect === 'misses' && isArchiveName(cause.name)
        const advice = isInner ? 'Import that archive by itself.' : ADVICE[cause.kind]
        return { clause: describeEntryFault(cause, cause.name), severity, advice }
      }
      case 'too-many-skills': {
        const message = `A bundle may hold ${formatLimit(cause.budget)} Skills, so Open-Science will refuse ${quotePath(cause.name)}.`
        return { message, advice: SPLIT, group: cause.kind, isOfArchive: true }
      }
      case 'archive-too-large': {
        const message = `The archive takes ${formatSize(cause.budget.used)}. Open-Science refuses any archive over ${formatLimit(cause.budget)}, and a Specialist's archive over ${formatLimit(LIMITS.specialist.archiveSize)}.`
        const forOthers = `The archive takes ${formatSize(cause.budget.used)}, and Skillwright checks none over ${formatLimit(cause.budget)}.`
        return { message, forOthers, advice: SPLIT, group: cause.kind }
      }
      case 'specialist-budget': {
        const { budget, name, noise } = cause
        const message = `${name ? quotePath(name) : 'This Specialist'} exceeds a budget, so Open-Science will refuse the whole archive. ${budget.label}: ${formatAmount(budget.unit, budget.used)}. The limit is ${formatLimit(budget)}.`
        const advice =
          noise && budget.used - noise <= budget.limit
            ? `That includes ${plural(noise, 'hidden file')} that a Mac or Windows added. Unpack the archive and package its folder, which leaves such files out.`
            : undefined
        return { message, advice, group: budget.name, forOthers: message }
      }
      default:
        return false
    }
  },
}
