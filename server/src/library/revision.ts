import { sha256 } from '../files/digest'
import type { Refused } from './library-types'

/** `facts` are all that a plan depends on, with no absolute path, so that a library may move between the two steps. */
export const revisionOf = (...facts: unknown[]): string => sha256([JSON.stringify(facts)]).slice(0, 24)

export const STALE: Refused = {
  cause: 'stale',
  message:
    'Nothing was written: the files have changed since that preview, or the revision code belongs to a different preview. Preview again.',
}

/** Why a plan is not carried out. A stale revision comes before any other reason. */
export function refusalOf(
  { revision, refusal }: { revision: string; refusal: string | null },
  expected: string | undefined,
): Refused | null {
  if (expected !== undefined && expected !== revision) return STALE
  return refusal === null ? null : { cause: 'refused', message: refusal }
}
