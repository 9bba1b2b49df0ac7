import { type Discovered, type Searcher, discover, isPackage } from './discovery'

export const MAX_PACKAGES = 20_000

/** What lies under several roots, each thing once and with a root that led to it. It yields so that a caller can pause. */
export function* discoverAll(
  roots: readonly string[],
  searcher: Searcher,
  searched: readonly string[],
): Generator<undefined, { found: Discovered; root: string }[]> {
  const all = new Map<string, { found: Discovered; root: string }>()
  let packageCount = 0
  for (const root of roots) {
    for (const found of discover(root, searcher, searched)) {
      if (isPackage(found) && !all.has(found.path)) packageCount++
      if (found) all.set(found.path, { found, root })
      // One more than the limit is kept, so that taking it reports the limit.
      if (packageCount > MAX_PACKAGES) break
      yield
    }
  }
  return [...all.values()]
}
