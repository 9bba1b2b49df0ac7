// What a preview and a packaging run report, as plain JSON. Secrets are masked in every text.
import type { Budget } from '../core/budget'
import type { Diagnostic, Severity } from '../core/diagnostic'
import type { CheckResult, Outcome, PackageKind } from '../core/package'
import type { Target } from '../core/target'
import type { InspectionReport } from '../inspection/inspection-types'

/** `none` is an archive or a folder in which the app finds nothing to import. */
export type Shape = 'skill' | 'bundle' | 'specialist' | 'none'

/** Only `imports` is success. With `faulty`, everything gets in but an error stands, such as a changed name. */
export type ImportVerdict = 'imports' | 'faulty' | 'partial' | 'refused'

export interface HostVerdict {
  target: Target
  label: string
  errors: number
  warnings: number
  /** No error concerns this host. */
  accepts: boolean
}

/** Something that the app tries to import. A nested archive that yields no Skill is one too. */
export interface CandidateRow {
  kind: PackageKind | 'archive'
  path: string
  /** `path` as seen from what is previewed, or its own name where it is that. */
  label: string
  /** The file that holds the name. */
  file: string
  name: string | null
  description: string | null
  /** Its name in Open-Science. Null also where it does not go there. */
  installsAs: string | null
  outcome: Outcome
  /** Why it is refused, dropped or renamed. Null when it imports as written. */
  reason: string | null
  /** The kind of cause behind `reason`. Candidates with the same one can be told of together. */
  cause?: string
  /** For one that imports: the first fault that keeps Skillwright from passing it on. */
  obstacle: string | null
  /** The `path` of the Specialist that bundles it. */
  owner?: string
  version?: string
  fileCount: number
  size: number
  /** Markdown: a Skill's body, or a Specialist's system prompt. Null where the app reads none, or shows none. */
  instructions: string | null
}

export interface FileRow {
  /** Relative to the preview's `root`. */
  path: string
  size: number
}

export interface LeftOutRow {
  /** Relative to the preview's `root`. */
  path: string
  isFolder: boolean
  /** A clause: "its name starts with a dot". */
  reason: string
}

/** Something to ask about before an archive is written. It blocks nothing. */
export interface Caution {
  kind:
    | 'placeholder'
    | 'skills-not-bundled'
    | 'no-licence'
    | 'earlier-archives'
    | 'host-refuses'
    | 'ignored-skills'
    | 'same-version'
  message: string
  /** The files, or the Skills. */
  names: string[]
}

/** What settings and comments kept out of a preview. */
export interface Hidden {
  /** `shownAs` is the lower severity that the faults were given, or null where they are not shown at all. */
  rules: { code: string; severity: Severity; shownAs: Severity | null; count: number }[]
  /** The excluded folders, as engine paths. */
  folders: string[]
}

export interface Preview extends CheckResult {
  /** The folder or the archive. */
  path: string
  /** The engine path that files are listed from: the folder, or `archive.zip!`. Join with `/`. */
  root: string
  source: 'folder' | 'archive'
  shape: Shape
  verdict: ImportVerdict
  /** A sentence for each host: "Only 2 of 3 Skills will import: 1 will be refused." */
  summary: string
  /** `verdict` is `imports`. */
  installable: boolean
  /** The diagnostics that keep Skillwright from writing this archive. */
  blockers: Diagnostic[]
  cautions: Caution[]
  hosts: HostVerdict[]
  candidates: CandidateRow[]
  budgets: Budget[]
  files: FileRow[]
  leftOut: LeftOutRow[]
  hidden: Hidden
  /** What its packages need and signal. A plan to write an archive has none. */
  inspection?: InspectionReport
  diagnostics: Diagnostic[]
}

export interface ArchiveSummary {
  path: string
  /** The names of the packages in it. */
  holds: string[]
  fileCount: number
  /** A file of this name is there already. */
  exists: boolean
}

/** What packaging would write. */
export interface PackagePlanSummary {
  preview: Preview
  /** The default name of the archive. */
  fileName: string
  /** Why nothing will be written, as sentences. The preview's diagnostics have the details. */
  refusal: string | null
  /** Only a bundle's budgets stand in the way, so `split` would succeed. */
  canSplit: boolean
  /** A chosen host takes only one Skill in an archive, which is what `each` is for. */
  suitsEach: boolean
  /** More than one only with `split` or `each`, and none on a refusal. */
  archives: ArchiveSummary[]
  /** With `each`, the file that lists the archives' checksums. */
  checksums: { path: string; exists: boolean } | null
}

export interface PackageOutcome extends PackagePlanSummary {
  /** Empty on a refusal. `size` is that of the archive as a file. */
  written: { path: string; size: number }[]
}

export interface EntryText {
  /** Null for a file that is not text. */
  text: string | null
  size: number
  /** The text is only the start of the file. */
  isCut: boolean
}
