import { type Budget, isExceeded, spend } from '../core/budget'
import { groupBy } from '../core/group-by'
import type { FileTree, Omission } from '../files/file-tree'
import { isLitter } from '../files/litter'
import { baseName, depthOf, joinPath } from '../files/paths'
import { type Candidate, NO_VERDICT } from './candidate'
import { type Cause, type Effect, type Fault, causeIn } from './cause'
import { clashesIn, unnoticedIn } from './entry-causes'
import type { Skipped } from './intake'
import { type Entry, type Listing, filesIn, highest, largestOf, sizeOf, treeAt, withinRoot } from './listing'
import { APP_RECORDS, type Release } from './release'

/** The entries under one Skill's root, as the app sorted them. */
export interface SkillEntries {
  listing: Listing
  isNested: boolean
  root: string
  /** The name of its `SKILL.md`. */
  document: string
  taken: Entry[]
  skipped: Skipped[]
  hidden: Entry[]
}

/** A Skill as far as its entries decide, before the app reads any of them. */
export function skillCandidate(
  entries: SkillEntries,
  { limits }: Release,
): { candidate: Candidate; budgets: Budget[] } {
  const { listing, isNested, root, document, taken, skipped, hidden } = entries
  const causes: Cause[] = []
  const note = (name: string, effect: Effect, fault: Fault): void =>
    void causes.push(causeIn(listing, name, effect, fault))

  const all = [...taken, ...skipped]
  const counted = isNested ? taken : all
  const files = spend(limits.skill.files, counted.length)
  const size = spend(limits.skill.size, sizeOf(counted))
  for (const [fault, alike] of groupBy(skipped, ({ fault }) => fault)) {
    const [name = '', ...others] = alike.map(({ name }) => name)
    causes.push({ ...causeIn(listing, name, isNested ? 'skips' : 'refuses', fault), others })
  }
  const names = taken.map(({ name }) => name)
  for (const clash of clashesIn(listing, names, 'refuses')) causes.push(clash)
  if (isExceeded(files)) note(document, 'refuses', { kind: 'too-many-files', budget: files })
  if (isExceeded(size)) note(document, 'refuses', { kind: 'skill-too-large', budget: size })
  const { fileSize } = limits.skill
  for (const { name, size } of counted)
    if (size > fileSize.limit) note(name, 'refuses', { kind: 'file-too-large', budget: spend(fileSize, size) })
  for (const { name, isLink } of taken) if (isLink) note(name, 'none', { kind: 'link' })
  for (const unnoticed of unnoticedIn(listing, taken)) causes.push(unnoticed)
  for (const { name } of hidden)
    if (APP_RECORDS.includes(withinRoot(root, name))) note(name, 'skips', { kind: 'app-record' })

  const depth = highest(all, ({ name }) => depthOf(name))
  const source = listing.sourceOf?.(root)
  const tree = (): FileTree => source ?? { ...treeAt(listing, root, taken), omitted: omissionsOf(root, hidden) }
  const [path, file] = [listing.pathOf(root), listing.pathOf(document)]
  return {
    candidate: {
      kind: 'skill',
      root,
      path,
      file,
      isNested,
      ...NO_VERDICT,
      fileCount: files.used,
      size: size.used,
      causes,
      tree,
      files: () => filesIn(listing, source ? plannedFiles(root, source) : taken),
    },
    budgets: [files, spend(fileSize, largestOf(all)), size, spend(limits.skill.depth, depth)],
  }
}

/** A folder's files are all known, those that the app would skip too. */
const plannedFiles = (root: string, { files }: FileTree): Pick<Entry, 'name' | 'size'>[] =>
  [...files].map(([name, { size }]) => ({ name: joinPath(root, name), size }))

/** Each hidden file, or the hidden folder that holds it, once. */
export function omissionsOf(root: string, hidden: readonly Entry[]): Omission[] {
  const omitted = new Map<string, Omission>()
  for (const { name, size } of hidden) {
    const whole = withinRoot(root, name)
    const path = /^__MACOSX(?=\/)|^(?:[^/]*\/)*?\.(?!\.?\/)[^/]*/.exec(whole)?.[0] ?? whole
    const reason = isLitter(baseName(path)) ? 'litter' : 'dot-path'
    const earlier = omitted.get(path)?.entries ?? { count: 0, size: 0 }
    const entries = { count: earlier.count + 1, size: earlier.size + size }
    omitted.set(path, { path, isFolder: path !== whole, reason, entries })
  }
  return [...omitted.values()]
}
