import type { Span } from '../core/diagnostic'
import type { Need, NeedKind, SignalKind } from './inspection-types'

/** What a reader of one language finds. Offsets are into the code that it was given. */
export interface Found {
  needs: (Pick<Need, 'isBioconductor'> & { kind: NeedKind; name: string; at: number; isInstalled?: boolean })[]
  signals: (Span & { kind: SignalKind })[]
}

export const nothingFound = (): Found => ({ needs: [], signals: [] })

/** Adds `more`, whose offsets start at `offset`. */
export function addFound(found: Found, more: Found, offset: number): void {
  for (const need of more.needs) found.needs.push({ ...need, at: need.at + offset })
  for (const { kind, start, end } of more.signals)
    found.signals.push({ kind, start: start + offset, end: end + offset })
}
