import type { BuiltIns } from './built-ins'
import type { Diagnostic, Range } from './diagnostic'
import type { SourceText } from './source-text'
import type { Target } from './target'

export type PackageKind = 'skill' | 'specialist' | 'connector'

/** What Open-Science makes of a package. No setting changes it. */
export interface Verdict {
  name: string | null
  description: string | null
  installsAs: string | null
}

/** `changed` imports under another name, and `dropped` is lost while its Specialist installs. */
export type Outcome = 'imports' | 'changed' | 'refused' | 'dropped'

export interface PackageReport extends Verdict {
  kind: PackageKind
  /** The folder, or the file of a Connector template. */
  path: string
  /** The file that holds the name. */
  file: string
  outcome: Outcome
  /** The kind of the cause that decides its outcome, where it does not simply import. */
  cause?: string
  /** The folder of the Specialist that bundles this Skill. */
  owner?: string
  version?: string
  /** The hosts that a Skill was judged for. */
  targets?: readonly Target[]
  fileCount: number
  size: number
}

export interface CheckResult {
  packages: PackageReport[]
  diagnostics: Diagnostic[]
}

interface Named {
  path: string
  /** The name that other packages know this one by. */
  name: string
  file: string
  nameRange: Range | null
}

export interface HelperIdentity {
  id: string
  dependencies: string[]
}

/** The little that rules and navigation need to know about the other packages. */
export type Identity =
  | (Named & { kind: 'skill'; owner?: string; description?: string; helpers?: HelperIdentity[] })
  | (Named & { kind: 'specialist'; id: string | null; version: string | null; skills: string[]; connectors: string[] })
  | (Named & { kind: 'connector' })

export type IdentityOf<Kind extends PackageKind> = Extract<Identity, { kind: Kind }>

export interface Catalog {
  /** False while a scan is under way, when a name that is not found may yet turn up. */
  readonly complete: boolean
  all: <Kind extends PackageKind>(kind: Kind) => IdentityOf<Kind>[]
  named: <Kind extends PackageKind>(kind: Kind, name: string) => IdentityOf<Kind>[]
  /** The Skills with this description, as `comparableDescription` gives it, in order of path. */
  describedAs: (description: string) => readonly IdentityOf<'skill'>[]
  /** The `SKILL.md` of the Skill of this name that no Specialist bundles. */
  documentOf: (name: string) => SourceText | undefined
  /** Whether two packages hold the same paths and bytes. */
  sameContent: (path: string, otherPath: string) => boolean
}

/** For a package that is judged alone, as the importer judges it. */
export const EMPTY_CATALOG: Catalog = {
  complete: true,
  all: () => [],
  named: () => [],
  describedAs: () => [],
  documentOf: () => undefined,
  sameContent: () => false,
}

export type HelperHolder = Pick<IdentityOf<'skill'>, 'name' | 'path' | 'helpers'>

export interface CheckContext {
  targets: readonly Target[]
  builtIns: BuiltIns
  catalog: Catalog
  /** Skills outside the catalog whose helpers count too: those that are sent along, or that a library already has. */
  helpersBeside?: () => readonly HelperHolder[]
  /** Whether anyone wants a rule's findings. Without it, every rule runs. */
  wants?: (code: string) => boolean
}
