import { groupBy } from '../core/group-by'
import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import { type Candidate, type Dropped, type Forecast, NO_VERDICT } from './candidate'
import { type Cause, type Fault, causeIn } from './cause'
import { unnoticedIn } from './entry-causes'
import type { Intake } from './intake'
import { type Listing, isArchiveName, treeAt } from './listing'
import type { Release } from './release'
import { Roots, isDocument, isMisnamedDocument, meant } from './roots'
import { omissionsOf } from './skill-candidate'

/** A nested archive that yields no Skill. */
export function archiveCandidate(
  listing: Listing,
  { name, size }: { name: string; size: number },
  cause: Cause,
): Candidate {
  const path = listing.pathOf(name)
  return {
    kind: 'archive',
    root: name,
    isNested: true,
    path,
    file: path,
    ...NO_VERDICT,
    fileCount: 0,
    size,
    causes: [cause],
  }
}

/** What lies outside every Skill that the app finds. Each Skill or archive that is lost there is a candidate. */
export function straysOf(
  listing: Listing,
  intake: Intake,
  roots: Roots,
  { limits }: Release,
): Pick<Forecast, 'candidates' | 'causes' | 'dropped' | 'unowned'> {
  const isStray = ({ name }: { name: string }): boolean => roots.holding(name) === undefined
  const [taken, skipped] = [intake.taken.filter(isStray), intake.skipped.filter(isStray)]
  const dotted = intake.hidden.filter((entry) => entry.name.startsWith('./') && isStray(entry))
  const missing = (name: string, fault: Fault): Cause => causeIn(listing, name, 'misses', fault)
  const unreached = [
    ...skipped.map(({ name, fault }) => missing(name, fault)),
    ...taken.flatMap(({ name }) =>
      isDocument(name) ? missing(name, { kind: 'root-too-deep', limit: limits.rootDepth }) : [],
    ),
    ...dotted.flatMap(({ name }) => (isDocument(name) ? missing(name, { kind: 'dot-prefix' }) : [])),
  ]
  const lostRoots = new Roots(unreached.map(({ name }) => meant(name)))
  const byRoot = groupBy(unreached, ({ name }) => lostRoots.holding(meant(name)))
  const takenByRoot = groupBy(taken, ({ name }) => lostRoots.holding(name))
  const candidates = [...lostRoots.documents].map(([root, document]): Candidate => {
    // A deeper SKILL.md would be only a resource of this Skill.
    const causes = (byRoot.get(root) ?? []).filter(
      ({ kind, name }) => meant(name) === document || (kind !== 'root-too-deep' && kind !== 'dot-prefix'),
    )
    const [path, file] = [listing.pathOf(root), listing.pathOf(document)]
    const source = listing.sourceOf?.(root)
    const tree = (): FileTree => source ?? treeAt(listing, root, takenByRoot.get(root) ?? [])
    return {
      kind: 'skill',
      root,
      path,
      file,
      isNested: intake.isNested,
      ...NO_VERDICT,
      fileCount: 0,
      size: 0,
      causes,
      tree,
      isPassedOver: !source,
    }
  })

  const causes = [...hiddenCauses(listing, intake, roots, lostRoots), ...unnoticedIn(listing, taken)]
  // Where no Skill is found at all, the cause that says so names this file.
  for (const { name } of roots.documents.size > 0 ? taken : []) {
    if (isMisnamedDocument(name)) causes.push(causeIn(listing, name, 'skips', { kind: 'misnamed-document' }))
  }
  for (const entry of skipped.filter(({ name }) => lostRoots.holding(meant(name)) === undefined)) {
    const { name, fault } = entry
    if (isArchiveName(name)) candidates.push(archiveCandidate(listing, entry, missing(name, fault)))
    else causes.push(causeIn(listing, name, 'skips', fault))
  }
  for (const entry of intake.isNested ? taken : []) {
    if (isArchiveName(entry.name))
      candidates.push(archiveCandidate(listing, entry, missing(entry.name, { kind: 'nested-twice' })))
  }

  const outside = taken.filter(({ name }) => intake.isNested || !isArchiveName(name))
  const drop = (name: string, why: Dropped['why'], isFolder = false): Dropped => ({
    name,
    path: listing.pathOf(name),
    isFolder,
    why,
  })
  const dropped = [
    ...omissionsOf('', intake.hidden).map(({ path, isFolder, reason }) =>
      drop(path, reason === 'litter' ? reason : 'dot-path', isFolder),
    ),
    // Nothing is packed of a folder that has such an entry, so that entry is no more left out than the others.
    ...(listing.sourceOf ? [] : intake.skipped.map(({ name, fault }) => drop(name, fault))),
    ...outside.map(({ name }) => drop(name, lostRoots.holding(name) === undefined ? 'outside' : 'out-of-reach')),
  ]
  const unowned = [...intake.hidden, ...outside.filter(({ name }) => lostRoots.holding(name) === undefined)]
  return { candidates, causes, dropped, unowned: unowned.length > 0 ? [treeAt(listing, '', unowned)] : [] }
}

/** The hidden entries that an author would miss, and those that could harm whoever unpacks the archive. */
function hiddenCauses(listing: Listing, { hidden }: Intake, roots: Roots, lostRoots: Roots): Cause[] {
  return hidden.flatMap(({ name }) => {
    if (/(^|[/\\])\.\.([/\\]|$)/.test(name)) return causeIn(listing, name, 'skips', { kind: 'unsafe-path' })
    if (name.startsWith('__MACOSX/') || baseName(name).startsWith('.')) return []
    const isMissed = name.startsWith('./')
      ? lostRoots.holding(meant(name)) === undefined
      : roots.holding(name) === undefined && (isDocument(name) || isArchiveName(name))
    return isMissed ? causeIn(listing, name, 'skips', { kind: 'hidden' }) : []
  })
}
