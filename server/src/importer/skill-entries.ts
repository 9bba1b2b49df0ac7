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

export interface Skipped {
  name: string
  size: number
  rule: RulePage
  /** A clause that follows the name. */
  cause: string
}

/** The entries of a Skill archive, as the app sorts them before it looks for Skills. */
export interface SortedEntries {
  taken: Unpacked[]
  skipped: Skipped[]
  /** Left out without a word. */
  hidden: string[]
  /** The entry for which a nested archive is refused whole. */
  fatal?: Skipped
}

const OUTER = { what: 'an archive', ...BUNDLE_LIMITS, fileSize: BUNDLE_LIMITS.nestedSize }
const NESTED = { what: 'a nested archive', ...SKILL_LIMITS }

const isHidden = (name: string): boolean => name.startsWith('.') || name.startsWith('__MACOSX/')

const TOO_DEEP = `lies under more than ${SKILL_LIMITS.depth.limit} folders, counted from the archive's top`
const FILE_LIMIT = `${formatLimit(SKILL_LIMITS.fileSize)} that a Skill's file may have`
const FILE_TOO_LARGE = `is larger than the ${FILE_LIMIT}`
const ARCHIVE_TOO_LARGE = `is larger than the ${formatLimit(BUNDLE_LIMITS.nestedSize)} that a nested archive may have, and the ${FILE_LIMIT}`

const skip = ({ name }: ZipEntry, rule: RulePage, cause: string, size = 0): Skipped => ({ name, size, rule, cause })

/** For these the app only skips an entry, even in a nested archive. */
function passedOver(entry: ZipEntry): Skipped | undefined {
  const unsafe = unsafePathCause(entry.name)
  if (unsafe) return skip(entry, unsafePath, unsafe)
  return hasKnownMethod(entry) ? undefined : skip(entry, unreadableEntry, unreadableCause(entry))
}

export async function sortEntries(zip: OpenZip, unpacker: Unpacker, isNested: boolean): Promise<SortedEntries> {
  const limits = isNested ? NESTED : OUTER
  const sorted: SortedEntries = { taken: [], skipped: [], hidden: [] }
  const pastFiles = `is past the ${formatLimit(limits.files)} files that ${limits.what} may hold`
  const pastSize = `no longer fits in the ${formatLimit(limits.size)} that ${limits.what} may unpack to`
  let total = 0

  async function take(entry: ZipEntry): Promise<Unpacked | Skipped> {
    if (depthOf(entry.name) > SKILL_LIMITS.depth.limit) return skip(entry, overBudget, TOO_DEEP)
    if (sorted.taken.length >= limits.files.limit) return skip(entry, overBudget, pastFiles)
    const mayBeOpened = !isNested && isArchiveName(entry.name)
    const limit = Math.min(limits.fileSize.limit, limits.size.limit - total)
    const item = await unpacker.read(zip, entry, limit, mayBeOpened)
    if (!('fault' in item)) return item
    if (item.fault === 'damaged') return skip(entry, unreadableEntry, unreadableCause(entry))
    const tooLarge = mayBeOpened ? ARCHIVE_TOO_LARGE : FILE_TOO_LARGE
    return skip(entry, overBudget, item.size > limits.fileSize.limit ? tooLarge : pastSize, item.size)
  }

  for (const entry of zip.entries) {
    if (entry.isFolder) continue
    if (isHidden(entry.name)) {
      sorted.hidden.push(entry.name)
      continue
    }
    const passed = passedOver(entry)
    const result = passed ?? (await take(entry))
    if (!('rule' in result)) {
      sorted.taken.push(result)
      total += result.size
    } else if (isNested && !passed) return { ...sorted, fatal: result }
    else sorted.skipped.push(result)
  }
  return sorted
}
