import type { PackageSummary } from '../../../server/src/lsp/protocol'
import { counted } from '../shared/wording'

export interface Standing {
  level: 'pass' | 'warning' | 'error'
  text: string
}

/** A package's verdict in a few words. `level` is also the name of its icon. */
export function standingOf({
  outcome,
  cause,
  installsAs,
  counts,
  outcomeApplies,
  refusedBy,
  isBlocked,
}: PackageSummary): Standing {
  if (cause === 'owner-refused' && counts.error === 0) return { level: 'warning', text: 'Blocked by its Specialist' }
  if (outcomeApplies && outcome !== 'imports') {
    return { level: 'error', text: outcome === 'changed' ? `Imports as ${installsAs}` : `Will be ${outcome}` }
  }
  if (counts.error > 0) return { level: 'error', text: counted(counts.error, 'error') }
  if (refusedBy) return { level: 'error', text: `Not fit for ${refusedBy}` }
  if (isBlocked) return { level: 'warning', text: 'Not ready to share' }
  const fine = outcomeApplies ? 'Imports' : 'Loads'
  if (counts.warning > 0) return { level: 'warning', text: `${fine}, ${counted(counts.warning, 'warning')}` }
  return { level: 'pass', text: fine }
}
