import type { Budget } from '../core/budget'
import type { Outcome, Verdict } from '../core/package'
import type { FileTree } from '../files/file-tree'
import { type Cause, type EntryFault, isFatal } from './cause'

/** Something that the app tries to import. A nested archive that yields no Skill is one too. */
export interface Candidate extends Verdict {
  kind: 'skill' | 'specialist' | 'archive'
  /** Its folder in its listing, where `''` is the top. */
  root: string
  /** Engine paths of that folder, and of the file that holds its name. */
  path: string
  file: string
  /** The `path` of the Specialist that bundles it. */
  owner?: string
  isNested?: boolean
  fileCount: number
  size: number
  causes: Cause[]
  /** Its files, listed anew at each call so that no text is held. Absent where they were not unpacked. */
  tree?: () => FileTree
  /** The app never reads its files, so they are checked only if another host is chosen. */
  isPassedOver?: boolean
  /** Its entries by engine path, read or not. A bundled Skill's are among its Specialist's. */
  files?: () => { path: string; size: number }[]
}

/** An entry that no package gets. */
export interface Dropped {
  name: string
  path: string
  isFolder: boolean
  why: 'dot-path' | 'litter' | 'outside' | 'out-of-reach' | EntryFault
}

/** What the app will do with a listing. */
export interface Forecast {
  /** A Specialist comes before its Skills. */
  candidates: Candidate[]
  /** Those that belong to no candidate. */
  causes: Cause[]
  budgets: Budget[]
  dropped: Dropped[]
  /** Files that travel in the archive, and that the app gives to no package. */
  unowned: FileTree[]
}

export const emptyForecast = (): Forecast => ({ candidates: [], causes: [], budgets: [], dropped: [], unowned: [] })

export const NO_VERDICT: Verdict = { name: null, description: null, installsAs: null }

/** The one cause that best explains why a candidate does not simply import. */
export const decisiveCause = ({ causes }: Candidate): Cause | undefined =>
  causes.find(isFatal) ?? causes.findLast(({ kind, effect }) => effect === 'renames' || kind === 'copy')

export function outcomeOf(candidate: Candidate): Outcome {
  const cause = decisiveCause(candidate)
  if (!cause || cause.kind === 'copy') return 'imports'
  if (!isFatal(cause)) return 'changed'
  return candidate.owner !== undefined && cause.kind !== 'owner-refused' ? 'dropped' : 'refused'
}
