// What the extension and the preview page say to each other.
import type { Diagnostic, JobParams, JobResult, Target } from '../../../server/src/lsp/protocol'

export type Preview = JobResult<'preview'>
export type ImportPlan = Omit<JobResult<'planImport'>, 'preview'>
export type Comparison = JobResult<'compare'>
export type InspectionReport = NonNullable<Preview['inspection']>
export type Need = InspectionReport['needs'][number]
export type Signal = InspectionReport['packages'][number]['signals'][number]
export type Additions = Pick<Comparison['packages'][number], 'newNeeds' | 'newSignals'>
export type Decisions = Required<Pick<JobParams<'import'>, 'choices' | 'overwrite'>>

/** One archive for each Skill, or as many bundles as the budgets need. */
export type Layout = 'each' | 'split'

/** What came of pressing Import. */
export interface Notice {
  kind: 'done' | 'partial' | 'stale' | 'refused'
  lines: string[]
}

/** One file in two versions, by engine path. A version that lacks it has null. */
export interface TwoVersions {
  path: string
  before: string | null
  after: string | null
  /** For the title: "old ↔ new". */
  sides: string
}

export interface PageState {
  /** The folder or archive, as the Explorer names it. */
  title: string
  layout?: Layout
  content: { preview: Preview; plan?: ImportPlan; notice?: Notice } | { comparison: Comparison } | { failure: string }
}

export type PageAction = 'refresh' | 'package' | 'planImport' | 'swap' | 'releaseNotes'

export type FromPage =
  | { type: PageAction }
  | { type: 'open'; file: string; range: Diagnostic['range'] }
  | { type: 'chooseTargets'; current: Target[] }
  | { type: 'explain'; code: string }
  | ({ type: 'compare' } & TwoVersions)
  | { type: 'environment'; format: JobParams<'environment'>['format'] }
  | { type: 'import'; revision: string; decisions: Decisions }
