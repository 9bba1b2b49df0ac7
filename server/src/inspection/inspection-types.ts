// What `inspect` and `diff` report, as plain JSON. Secrets are masked in every text.

export const NEED_KINDS = ['python', 'r', 'node', 'program', 'variable', 'host'] as const

export type NeedKind = (typeof NEED_KINDS)[number]

export interface Need {
  kind: NeedKind
  /** What one would install, start, set or reach. */
  name: string
  /** An engine path, and the line where the need first shows. */
  file: string
  line: number
  /** For a package: whether a list such as `requirements.txt`, or an install command, names it. */
  declared?: boolean
  /** The versions that `requirements.txt` asks for: `>=1.26`. */
  versions?: string
  /** What follows its name in each line of `requirements.txt`, if any has extras, a condition or an address. */
  asListed?: string[]
  /** For an R package: it comes from Bioconductor. */
  isBioconductor?: boolean
}

export type SignalKind =
  | 'pipe-to-shell'
  | 'privilege'
  | 'credential-path'
  | 'hidden-text'
  | 'invisible-character'
  | 'executable-binary'
  | 'broad-tools'

/** A fact that a person should read before they trust a package. It is no verdict. */
export interface Signal {
  kind: SignalKind
  message: string
  file: string
  /** Both are null in a binary file. The text has its invisible characters spelt out. */
  line: number | null
  text: string | null
  /** The same for one signal in two versions, wherever it has moved. */
  identity: string
}

export interface Inspection {
  kind: 'skill' | 'specialist'
  path: string
  name: string
  /** The `path` of the Specialist that bundles it. */
  owner?: string
  /** A Specialist's take in those of its bundled Skills. */
  needs: Need[]
  /** What its `requirements.txt` files list, and no code imports. */
  alsoListed: string[]
  signals: Signal[]
  /** Facts of the same kinds that are too common in honest work to be signals by themselves. */
  remarks: Signal[]
  /** Relative paths of its scripts and programs that have an execute bit. */
  executables: string[]
  /** Sentences on what its needs mean in Open-Science. */
  inOpenScience: string[]
  /** Sentences on the parts of it that could not be looked at. */
  gaps: string[]
}

export interface InspectionReport {
  packages: Inspection[]
  /** Those of all the packages, each once. */
  needs: Need[]
  inOpenScience: string[]
  /** Sentences on what could not be searched for packages. */
  gaps: string[]
  /** One sentence on what no inspection looks at. */
  notInspected: string
}

export interface FileChange {
  /** Relative to the package. */
  path: string
  change: 'added' | 'removed' | 'changed'
  /** Engine paths. */
  before: string | null
  after: string | null
}

export interface Additions {
  newNeeds: Need[]
  newSignals: Signal[]
}

export interface PackageChange extends Additions {
  kind: Inspection['kind']
  name: string
  change: 'added' | 'removed' | 'changed' | 'same'
  /** Where it lies in the new version, or in the old one if it is gone. */
  path: string
  files: FileChange[]
  /** For a Specialist that has changed: the Skills that it includes in only one version, or with other files. */
  changedSkills: string[]
  /** Each is there only where it differs. */
  description?: { before: string | null; after: string | null }
  version?: { before: string | null; after: string | null }
  goneNeeds: Need[]
  gaps: string[]
}

export interface Comparison {
  /** Engine paths of the two folders or archives. */
  before: string
  after: string
  packages: PackageChange[]
  summary: string
  gaps: string[]
}
