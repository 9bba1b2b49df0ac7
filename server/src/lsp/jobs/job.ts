import type { TaskControl } from '../../core/task'

export interface JobContext extends TaskControl {
  /** Unsaved text, by engine path. Empty unless `job-runner.ts` lists the job as one that sees it. */
  buffers: [string, string][]
}

/** Parameters and results are plain JSON. Paths come as the editor has them, and go back as engine paths. */
export type Job = (params: never, context: JobContext) => unknown
