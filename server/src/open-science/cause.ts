import type { Budget, Limit } from '../core/budget'
import type { HelperFault } from './helpers/faults'
import type { Falsehood, Flaw, Listing } from './listing'

/** Why the app passes over one entry of an archive. */
export type EntryFault =
  | { kind: 'unsafe-path' }
  | { kind: 'unreadable-entry'; flaw: Flaw }
  | { kind: 'too-deep' | 'too-many-entries' | 'entry-too-large' | 'no-room'; limit: Limit }

/** What the app minds in a `SKILL.md`. */
export type DocumentFault =
  | 'no-document'
  | 'document-case'
  | 'not-utf8'
  | 'no-fields'
  | 'no-name'
  | 'unusable-name'
  | 'name-differs'
  | 'built-in-name'
  | 'invalid-version'

export type Fault =
  | EntryFault
  // Of an entry:
  | { kind: 'repeated-path'; twin: string }
  | { kind: 'file-and-folder' | 'link' | 'app-record' | 'garbled-name' }
  | { kind: 'false-header'; falsehood: Falsehood }
  // Of where a package lies:
  | { kind: 'root-too-deep'; limit: number }
  | { kind: 'dot-prefix' | 'hidden' | 'misnamed-document' | 'nested-twice' | 'wrapper-too-deep' | 'rival-manifest' }
  | { kind: 'beside-wrapper'; wrapper: string }
  // Of an archive:
  | { kind: 'unlistable'; detail: string }
  | { kind: 'zip64' }
  | { kind: 'no-skill'; isEmpty: boolean; nearest?: string }
  // Of an amount:
  | { kind: 'too-many-files' | 'file-too-large' | 'skill-too-large'; budget: Budget }
  | { kind: 'too-many-skills' | 'archive-too-large' | 'preview-text'; budget: Budget }
  /** `noise` is how many of the counted files a Mac or Windows added. */
  | { kind: 'specialist-budget'; budget: Budget; noise?: number }
  // Of a document:
  | { kind: DocumentFault | 'file-missing' | 'invalid-json' }
  | { kind: 'helper'; fault: HelperFault }
  // Of the other packages:
  | { kind: 'name-taken'; holder: string; wanted: string; installsAs: string }
  | { kind: 'helper-taken'; id: string; holder: string }
  | { kind: 'copy'; original: string; installsAs: string }
  | { kind: 'owner-refused' }

/** What the app does about a fault. */
export type Effect =
  /** It refuses the package, or drops a bundled Skill. */
  | 'refuses'
  /** It refuses all that the archive holds. */
  | 'refuses-archive'
  /** It never sees the package. */
  | 'misses'
  | 'renames'
  /** It leaves the entry out and goes on. */
  | 'skips'
  | 'none'

export type Cause = Fault & {
  effect: Effect
  /** The entry or folder at fault, as the listing has it. */
  name: string
  /** Where a person finds it. */
  path: string
  /** The further entries that have the very same fault. */
  others?: readonly string[]
}

export type CauseKind = Cause['kind']

export const causeIn = (listing: Listing, name: string, effect: Effect, fault: Fault): Cause => ({
  effect,
  name,
  path: listing.pathOf(name),
  ...fault,
})

export const isFatal = ({ effect }: Cause): boolean =>
  effect === 'refuses' || effect === 'refuses-archive' || effect === 'misses'

export const causesOf = <Kind extends CauseKind>(
  causes: readonly Cause[],
  ...kinds: Kind[]
): (Cause & { kind: Kind })[] =>
  causes.filter((cause): cause is Cause & { kind: Kind } => (kinds as CauseKind[]).includes(cause.kind))
