// What `install`, `uninstall` and `add` report, as plain JSON. Every path is an engine path.
import type { Diagnostic } from '../core/diagnostic'
import type { CheckResult } from '../core/package'
import type { Target } from '../core/target'
import type { Expectation, Refused } from './library-types'

/**
 * `update` is for a copy that is known to hold nothing of the user's. Anything else in the way is a `conflict`, which
 * `force` turns into `replace`.
 */
export type CopyAction = 'copy' | 'update' | 'replace' | 'unchanged' | 'conflict' | 'refused'

export interface SkillCopy {
  name: string
  source: string
  /** Null for a Skill that is refused. */
  destination: string | null
  action: CopyAction
  /** Sentences, or nothing where the action says it all. */
  reason: string
}

/** Each Skill is copied or stays out by itself. */
export interface CopyPlanSummary extends CheckResult {
  /** The host's folder of Skills, or the Specialist's folder. */
  folder: string
  /** It does not depend on `force`. */
  revision: string
  skills: SkillCopy[]
  warnings: string[]
  /** Why no Skill can be copied. */
  refusal: string | null
}

export interface Applied {
  /** Null when the plan was carried out. */
  refused: Refused | null
  /** The folder that holds what was replaced or removed. Tell the user. */
  backup: string | null
}

export interface CopyRequest extends Expectation {
  /** Skills, or folders with Skills under them. */
  paths: string[]
  /** Replace what is in the way, and keep it in a backup. */
  force?: boolean
}

export interface AddRequest extends CopyRequest {
  specialist: string
}

export interface HostPlace {
  host: Target
  /** Without it, the place is the user's own. */
  project?: string
}

export interface InstallRequest extends CopyRequest, HostPlace {
  /** Where the Skill lay before it was moved. A copy that came from there is updated like its own. */
  formerSources?: string[]
}

export interface InstallPlanSummary extends CopyPlanSummary {
  host: Target
  label: string
  /** The diagnostics that keep a Skill out. */
  blockers: Diagnostic[]
  /** How to call the first of the Skills in that host. Null where none gets there. */
  usage: string | null
  /** What the host does not promise of this route. */
  caveat: string | null
}

export interface UninstallRequest extends HostPlace, Expectation {
  /** The Skills' names, or the paths that they were installed from. */
  names: string[]
  /** Take an edited copy too, and keep it in a backup. */
  force?: boolean
}

export interface SkillUninstall {
  name: string
  path: string | null
  /** `conflict` is an edited copy, which `force` turns into `remove`. */
  action: 'remove' | 'conflict' | 'refused'
  reason: string
}

export interface UninstallPlanSummary {
  host: Target
  label: string
  folder: string
  revision: string
  skills: SkillUninstall[]
  warnings: string[]
}

/** A place that Skills can be installed in, and those that are. */
export interface PlaceSummary extends HostPlace {
  label: string
  /** Null where it cannot be used, for `obstacle`. */
  folder: string | null
  obstacle: string | null
  installed: { name: string; source: string }[]
}
