import { posix } from 'node:path'
import type { ZipEntry } from '../archive/directory'
import { hasKnownMethod } from '../archive/entry-data'
import { formatLimit } from '../core/budget'
import type { RulePage } from '../core/rule'
import { depthOf, unsafePathCause } from '../files/paths'
import { SKILL_LIMITS } from '../skill/budgets'
import { unreadableCause } from './entry-faults'
import { BUNDLE_LIMITS, isArchiveName } from './limits'
import { overBudget } from './rules/over-budget'
import { unreadableEntry } from './rules/unreadable-entry'
import { unsafePath } from './rules/unsafe-path'
import type { OpenZip, Unpacked, Unpacker } from './unpacker'

export interface Taken extends Unpacked {
  /** The entry's name, as a file system would resolve it. */
  name: string
}

export interface Skipped {
  name: string
  size: number
  rule: RulePage
  /** A clause that follows the name. */
  cause: string
}

/** The entries of a Skill archive, as the app sorts them before it looks for Skills. */
export interface SortedEntries {
  taken: Taken[]
  skipped: Skipped[]
  /** Left out without a word. */
  hidden: string[]
  /** The entry for which a nested archive is refused whole. */
  fatal?: Skipped
}

const OUTER = { what: 'an archive', ...BUNDLE_LIMITS, fileSize: BUNDLE_LIMITS.nestedSize }
const NESTED = { what: 'a nested archive', ...SKILL_LIMITS }

const isHidden = (name: string): boolean => name.startsWith('.') || name.startsWith('__MACOSX/')

export const resolvedName = (name: string): string => (/\/\.?\//.test(name) ? posix.normalize(name) : name)

export async function sortEntries(zip: OpenZip, unpacker: Unpacker, isNested: boolean): Promise<SortedEntries> {
  const limits = isNested ? NESTED : OUTER
  const sorted: SortedEntries = { taken: [], skipped: [], hidden: [] }
  const pastFiles = `is past the ${formatLimit(limits.files)} files that ${limits.what} may hold`
  let total = 0

  async function take(entry: ZipEntry): Promise<Taken | (Skipped & { isFatal: boolean })> {
    const { name } = entry
    const skip = (rule: RulePage, cause: string, isFatal = true, size = 0): Skipped & { isFatal: boolean } => {
      return { name, size, rule, cause, isFatal }
    }
    const unsafe = unsafePathCause(name)
    if (unsafe) return skip(unsafePath, unsafe, false)
    if (!hasKnownMethod(entry)) return skip(unreadableEntry, unreadableCause(entry), false)
    if (depthOf(name) > SKILL_LIMITS.depth.limit)
      return skip(
        overBudget,
        `lies under more than ${SKILL_LIMITS.depth.limit} folders, counted from the archive's top`,
      )
    if (sorted.taken.length >= limits.files.limit) return skip(overBudget, pastFiles)

    const limit = Math.min(limits.fileSize.limit, limits.size.limit - total)
    const item = await unpacker.read(zip, entry, limit, !isNested && isArchiveName(name))
    if (!('fault' in item)) return Object.assign(item, { name: resolvedName(name) })
    if (item.fault === 'damaged') return skip(unreadableEntry, unreadableCause(entry))
    const fileLimit = `${formatLimit(SKILL_LIMITS.fileSize)} that a Skill's file may have`
    const nestedLimit = `${formatLimit(BUNDLE_LIMITS.nestedSize)} that a nested archive may have, and the `
    const cause =
      item.size > limits.fileSize.limit
        ? `is larger than the ${!isNested && isArchiveName(name) ? nestedLimit : ''}${fileLimit}`
        : `no longer fits in the ${formatLimit(limits.size)} that ${limits.what} may unpack to`
    return skip(overBudget, cause, true, item.size)
  }

  for (const entry of zip.entries) {
    if (entry.isFolder) continue
    if (isHidden(entry.name)) {
      sorted.hidden.push(entry.name)
      continue
    }
    const result = await take(entry)
    if (!('rule' in result)) {
      sorted.taken.push(result)
      total += result.size
    } else if (isNested && result.isFatal) return { ...sorted, fatal: result }
    else sorted.skipped.push(result)
  }
  return sorted
}
