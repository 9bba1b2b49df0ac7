// What the extension and the preview page say to each other.
import type { Diagnostic, JobParams, JobResult, Target } from '../../../server/src/lsp/protocol'

export type Preview = JobResult<'preview'>
export type ImportPlan = Omit<JobResult<'planImport'>, 'preview'>
export type Decisions = Required<Pick<JobParams<'import'>, 'choices' | 'overwrite'>>

/** What came of pressing Import. */
export interface Notice {
  kind: 'done' | 'partial' | 'stale' | 'refused'
  lines: string[]
}

export interface PageState {
  /** The folder or archive, as the Explorer names it. */
  title: string
  content: { preview: Preview; plan?: ImportPlan; notice?: Notice } | { failure: string }
}

export type PageAction = 'refresh' | 'package' | 'planImport'

export type FromPage =
  | { type: PageAction }
  | { type: 'open'; file: string; range: Diagnostic['range'] }
  | { type: 'chooseTargets'; current: Target[] }
  | { type: 'explain'; code: string }
  | { type: 'compare'; difference: ImportPlan['skills'][number]['differences'][number] }
  | { type: 'import'; revision: string; decisions: Decisions }
