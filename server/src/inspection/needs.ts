import { compareText } from '../core/diagnostic'
import { normalizeDistribution } from '../script/python-packages'
import { NEED_KINDS, type Need, type NeedKind } from './inspection-types'

export const NEED_LABELS: Record<NeedKind, string> = {
  python: 'Python packages',
  r: 'R packages',
  node: 'Node packages',
  program: 'Programs',
  variable: 'Environment variables',
  host: 'Hosts',
}

/** The same for two spellings of one need. */
export const needKey = (kind: NeedKind, name: string): string =>
  `${kind} ${kind === 'python' ? normalizeDistribution(name) : name}`

/** Each need once and in order, at its first place. It counts as declared only where every package declares it. */
export function sumOfNeeds(needs: readonly Need[]): Need[] {
  const sum = new Map<string, Need>()
  for (const need of needs) {
    const key = needKey(need.kind, need.name)
    const first = sum.get(key)
    sum.set(key, first ? merged(first, need) : need)
  }
  return [...sum.values()].sort(
    (a, b) =>
      NEED_KINDS.indexOf(a.kind) - NEED_KINDS.indexOf(b.kind) ||
      compareText(a.name.toLowerCase(), b.name.toLowerCase()),
  )
}

function merged(first: Need, other: Need): Need {
  const versions = new Set([first, other].flatMap((need) => need.versions?.replaceAll(' ', '').split(',') ?? []))
  return {
    ...first,
    declared: first.declared && other.declared,
    versions: [...versions].join(',') || undefined,
    // One package's condition or address does not hold for another that lists it otherwise.
    asListed: first.asListed?.join() === other.asListed?.join() ? first.asListed : undefined,
    isBioconductor: first.isBioconductor ?? other.isBioconductor,
  }
}
