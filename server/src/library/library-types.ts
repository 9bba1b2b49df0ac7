// What an import, an export and a removal report, as plain JSON. Every path is an engine path unless it says otherwise.
import type { Additions } from '../inspection/inspection-types'
import type { Preview } from '../shipping/preview-types'

/** `replace` is a conflict decided for the incoming one. One decided for the installed one stays a `conflict`. */
export type Disposition = 'install' | 'reuse' | 'conflict' | 'replace'

export type Choice = 'installed' | 'incoming'

export interface FileDifference {
  /** Relative to the package. */
  path: string
  change: 'added' | 'removed' | 'changed'
  /** The file on disk. Null where it is `added`. */
  installed: string | null
  /** The file in the archive, or in the previewed folder. Null where it is `removed`. */
  incoming: string | null
}

interface PackageImport extends Additions {
  /** The `path` of its row among the preview's candidates. */
  path: string
  /** Whole sentences: "It differs from the one in skills/audit." */
  reason: string
  version: string | null
  /** The folder that it has, or will have, in the library. Null for a built-in or one that stays out. */
  destination: string | null
  /** `edited` is since its import, and null where the lock file does not record one. */
  installed: { path: string; version: string | null; edited: boolean | null } | null
  differences: FileDifference[]
  /** What lies in its folder and was never part of it, such as `.env`. Replacing the package leaves these in place. */
  untouched: string[]
}

export interface SkillImport extends PackageImport {
  /** What a choice names. */
  name: string
  /** Null for a Skill that stays out, for `reason`. */
  disposition: Disposition | null
  choice: Choice | null
  /** The names of the library's Specialists that use the installed Skill. */
  usedBy: string[]
  /** Whether the incoming one differs from what was last imported. Null where the lock file does not record that. */
  changedSinceImport: boolean | null
}

/** A Skill that the installed version of a Specialist has, and the incoming one has not. An import never deletes it. */
export interface DroppedSkill {
  name: string
  relation: SkillRelation
  path: string | null
  edited: boolean | null
}

export interface SpecialistImport extends PackageImport {
  id: string
  name: string
  /** A `conflict` becomes `replace` with `overwrite`. */
  disposition: Disposition
  droppedSkills: DroppedSkill[]
}

export interface ImportPlanSummary {
  /** The archive as the app would judge it alone. */
  preview: Preview
  library: string
  /** It does not depend on the choices. */
  revision: string
  specialist: SpecialistImport | null
  skills: SkillImport[]
  /** The names of the conflicts that still need a choice. */
  undecided: string[]
  /** An installed Specialist would be overwritten, and no yes has been given. */
  needsOverwrite: boolean
  /** Sentences. */
  warnings: string[]
  /** Why nothing can be imported, whatever is chosen. */
  refusal: string | null
  /** No error, no refusal, no Skill that stays out, and no undecided conflict. */
  installable: boolean
}

/** Why an action wrote nothing. When it is `stale`, the plan beside it is the new preview. */
export interface Refused {
  cause: 'stale' | 'undecided' | 'exists' | 'refused'
  message: string
}

interface Changed {
  /** Null when the action was carried out. */
  refused: Refused | null
  /** The folder that holds what was replaced or removed. Tell the user. */
  backup: string | null
}

export interface ImportOutcome extends ImportPlanSummary, Changed {
  /** The folders of the packages that were installed or replaced. */
  written: string[]
}

interface SpecialistSummary {
  path: string
  id: string | null
  name: string | null
  version: string | null
}

/** How a Specialist has a Skill: in its own `skills/`, by an import, by name alone, built in, or not in the library. */
export type SkillRelation = 'bundled' | 'owned' | 'referenced' | 'built-in' | 'missing'

export interface SkillExport {
  name: string
  relation: SkillRelation
  /** Null for one that cannot be included. */
  path: string | null
  included: boolean
}

export interface VersionOffer {
  step: 'patch' | 'minor' | 'major'
  version: string
}

export interface ExportPlanSummary {
  /** With the version that the archive gets. */
  specialist: SpecialistSummary
  library: string
  /** That of a plan made without `skills` holds for any choice of them. */
  revision: string
  skills: SkillExport[]
  /** What importing the archive will do. */
  preview: Preview
  /** The default name of the archive. */
  fileName: string
  warnings: string[]
  /** Set where the content changed and the version did not: offer it as `version`. */
  suggestedVersion: string | null
  /** `suggestedVersion` and the larger steps. */
  versionOffers: VersionOffer[]
  refusal: string | null
}

export interface ExportOutcome extends ExportPlanSummary {
  refused: Refused | null
  written: { path: string; size: number } | null
}

export interface SkillRemoval {
  name: string
  relation: SkillRelation
  path: string | null
  /** Why it cannot go, as a clause: "the Specialist Writer owns it too". Null where it can. */
  keptBecause: string | null
  chosen: boolean
  /** Where a bundled Skill that is not chosen moves, so that it outlives the Specialist's folder. */
  movesTo: string | null
}

export interface RemovalPlanSummary {
  specialist: SpecialistSummary
  library: string
  /** It does not depend on which Skills are chosen. */
  revision: string
  skills: SkillRemoval[]
  warnings: string[]
  refusal: string | null
}

export interface RemovalOutcome extends RemovalPlanSummary, Changed {
  /** The folders that are gone. */
  removed: string[]
}

export interface ImportRequest {
  /** An archive, or a folder for the archive that it would give. */
  path: string
  library: string
  /** By Skill name. */
  choices?: Record<string, Choice>
  overwrite?: boolean
}

export interface SpecialistRequest {
  /** The Specialist's folder. */
  path: string
  library: string
  /** For an export, the default is the last choice, or else those that it owns or bundles. For a removal it is none. */
  skills?: string[]
}

export interface ExportRequest extends SpecialistRequest {
  /** A higher version for the archive, or patch, minor or major. An export also writes it to `manifest.json`. */
  version?: string
  /** Pack a copy of the repository's licence, if the Specialist has none. */
  addLicence?: boolean
}

export interface ExportTarget {
  /** The archive to write. Without it, the default name in `folder`, or else in the working folder. */
  output?: string
  folder?: string
  replace?: boolean
}

export interface Expectation {
  /** The `revision` of the plan that the user saw. */
  expect?: string
}
