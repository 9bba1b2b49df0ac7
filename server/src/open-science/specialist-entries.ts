import { type Budget, type Limit, isExceeded, spend } from '../core/budget'
import { baseName, caseBlindKey, depthOf, isWithin, unsafePathCause } from '../files/paths'
import { type Cause, type Fault, causeIn } from './cause'
import { clashesIn } from './entry-causes'
import { type Entry, type Listing, highest, sizeOf } from './listing'
import type { Release } from './release'
import { MANIFEST_NAME } from './specialist-files'

/** The app installs none of these, although it checks and counts them with the rest of a Specialist's archive. */
export const isNoise = (name: string): boolean => /(^|\/)(__MACOSX(\/|$)|\.DS_Store$|Thumbs\.db$)/i.test(name)

export const specialistFilesIn = (entries: readonly Entry[]): Entry[] =>
  entries.filter(({ name, isFolder }) => !isFolder && !isNoise(name))

export const isRefusedPath = (path: string): boolean => !!unsafePathCause(path) || /(^|\/)\.?(\/|$)/.test(path)

const hasRefusedPath = ({ name, isFolder }: Entry): boolean =>
  isRefusedPath(isFolder && name !== '/' ? name.slice(0, -1) : name)

/** The faults of paths and data, any of which gets the whole archive refused. `root` is the Specialist's folder. */
export function entryCauses(listing: Listing, root: string): Cause[] {
  const causes: Cause[] = []
  const note = (name: string, fault: Fault): void => void causes.push(causeIn(listing, name, 'refuses-archive', fault))
  if (listing.hasZip64) note('', { kind: 'zip64' })
  for (const { name } of listing.entries.filter(hasRefusedPath)) note(name, { kind: 'unsafe-path' })
  for (const { name, isLink, isEncrypted, flaw } of listing.entries) {
    if (isLink) note(name, { kind: 'link' })
    if (isEncrypted) note(name, { kind: 'unreadable-entry', flaw: { kind: 'encrypted' } })
    else if (flaw && flaw.kind !== 'zip64') note(name, { kind: 'unreadable-entry', flaw })
  }
  const placed = listing.entries.filter((entry) => !hasRefusedPath(entry))
  if (root.includes('/')) note(root, { kind: 'wrapper-too-deep' })
  for (const { name } of root.includes('/') ? [] : specialistFilesIn(placed)) {
    if (!isWithin(root, name)) note(name, { kind: 'beside-wrapper', wrapper: root })
    // The app takes such a folder for the wrapper of a second package.
    if (root === '' && depthOf(name) === 1 && baseName(name) === MANIFEST_NAME) note(name, { kind: 'rival-manifest' })
  }
  const names = placed.map(({ name }) => name)
  return [...causes, ...clashesIn(listing, names, 'refuses-archive', caseBlindKey)]
}

/** What the files use of each budget, and a cause for each that is exceeded. */
export function specialistBudgets(
  listing: Listing,
  { limits: { specialist: limits } }: Release,
): { budgets: Budget[]; causes: Cause[] } {
  const files = listing.entries.filter(({ isFolder }) => !isFolder)
  const causes: Cause[] = []
  function use(name: string, budget: Budget, noise?: number): Budget {
    if (isExceeded(budget))
      causes.push(causeIn(listing, name, 'refuses-archive', { kind: 'specialist-budget', budget, noise }))
    return budget
  }
  const ofEach = (limit: Limit, useOf: (entry: Entry) => number): Budget =>
    spend(
      limit,
      highest(files, (entry) => use(entry.name, spend(limit, useOf(entry))).used),
    )

  const budgets = [
    use('', spend(limits.size, sizeOf(files))),
    use('', spend(limits.files, files.length), files.length - specialistFilesIn(files).length),
    ofEach(limits.fileSize, ({ size }) => size),
    ofEach(limits.segments, ({ name }) => depthOf(name) + 1),
  ]
  // Skillwright's own archives stay within the ratio, and are not compressed just to be refused once more.
  if (listing.sourceOf && causes.length > 0) return { budgets, causes }
  const archive = listing.sizeAgainst(limits.archiveSize)
  if (causes.length === 0) use('', archive)
  if (!listing.sourceOf)
    budgets.push(ofEach(limits.ratio, ({ size, packedSize = size }) => Math.ceil(size / Math.max(packedSize, 1))))
  return { budgets: [archive, ...budgets], causes }
}
