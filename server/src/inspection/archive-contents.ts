import type { ListedArchive } from '../archive/read-listing'
import { groupBy } from '../core/group-by'
import { quotePath, quotePaths } from '../core/phrases'
import { isWithin } from '../files/paths'
import { resolvedName } from '../open-science/intake'
import { type Entry, type Listing, isArchiveName, treeAt, withinRoot } from '../open-science/listing'
import { Roots, isDocument, meant } from '../open-science/roots'
import { isNoise } from '../open-science/specialist-entries'
import { type Contents, type Holdings, withBundled } from './contents'

/** Every package of an archive, even one that the app would refuse or never find: another host may take it. */
export function archiveContents({ listing, specialistRoot: root }: ListedArchive): Holdings {
  const gaps = damageIn(listing)
  if (root === undefined)
    return {
      count: listing.entries.filter(({ name }) => isDocument(name)).length,
      packages: skillsIn(listing, gaps),
      gaps,
    }
  const entries = filesOf(listing).filter(({ name }) => isWithin(root, name))
  return { count: 1, packages: withBundled(contentsAt('specialist', listing, root, entries)), gaps }
}

function damageIn({ entries }: Listing): string[] {
  const damaged = entries.filter(({ falsehood }) => falsehood?.kind === 'size' || falsehood?.kind === 'checksum')
  const names = quotePaths(damaged.map(({ name }) => name))
  return damaged.length > 0 ? [`The archive is damaged, so what was read of ${names} may not be what was packed.`] : []
}

const filesOf = ({ entries }: Listing): Entry[] =>
  entries
    .filter(({ name, isFolder }) => !isFolder && !isNoise(name) && !/(^|\/)\.git\//.test(name))
    .map((entry) => {
      const name = resolvedName(meant(entry.name))
      return name === entry.name ? entry : { ...entry, name }
    })

function* skillsIn(listing: Listing, gaps: string[]): Generator<Contents> {
  const files = filesOf(listing)
  const roots = new Roots(files.map(({ name }) => name))
  const byRoot = groupBy(files, ({ name }) => roots.holding(name))
  for (const root of roots.documents.keys()) yield contentsAt('skill', listing, root, byRoot.get(root) ?? [])
  for (const { name, inner } of byRoot.get(undefined) ?? []) {
    if (inner && !('detail' in inner)) {
      gaps.push(...damageIn(inner))
      yield* skillsIn(inner, gaps)
    } else if (isArchiveName(name)) gaps.push(`The archive ${quotePath(name)} could not be opened.`)
  }
}

function contentsAt(kind: Contents['kind'], listing: Listing, root: string, entries: Entry[]): Contents {
  const byDot = groupBy(entries, ({ name }) => /(^|\/)\./.test(withinRoot(root, name)))
  const seen = new Set<string>()
  // Of two entries with one path only the last can be shown, so the path is named as a gap.
  const isUnread = ({ name, open }: Entry): boolean => !open || seen.size === seen.add(name).size
  return {
    kind,
    tree: treeAt(listing, root, byDot.get(false) ?? []),
    beside: treeAt(listing, root, byDot.get(true) ?? []),
    unread: entries.filter(isUnread).map(({ name }) => withinRoot(root, name)),
  }
}
