import { type Cause, type Effect, type Fault, causeIn } from './cause'
import type { Entry, Listing } from './listing'

/** Each path that comes twice, or is both a file and a folder. Two paths are the same where their keys are. */
export function clashesIn(
  listing: Listing,
  names: readonly string[],
  effect: Effect,
  keyOf = (name: string) => name,
): Cause[] {
  const causes: Cause[] = []
  const note = (name: string, fault: Fault): void => void causes.push(causeIn(listing, name, effect, fault))
  const byKey = new Map<string, string>()
  for (const name of names) {
    const key = keyOf(name)
    const twin = byKey.get(key)
    if (twin === undefined) byKey.set(key, name)
    else note(name, { kind: 'repeated-path', twin })
  }
  const folders = new Set<string>()
  for (const key of byKey.keys()) {
    for (let end = key.lastIndexOf('/'); end > 0; end = key.lastIndexOf('/', end - 1)) {
      const folder = key.slice(0, end)
      if (folders.has(folder)) break
      folders.add(folder)
      const file = byKey.get(folder)
      if (file !== undefined) note(file, { kind: 'file-and-folder' })
    }
  }
  return causes
}

/** The faults of entries that the app takes without noticing. */
export function* unnoticedIn(listing: Listing, entries: readonly Entry[]): Generator<Cause> {
  for (const { name, falsehood, hasGarbledName } of entries) {
    if (falsehood) yield causeIn(listing, name, 'none', { kind: 'false-header', falsehood })
    if (hasGarbledName) yield causeIn(listing, name, 'none', { kind: 'garbled-name' })
  }
}
