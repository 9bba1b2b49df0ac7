import type { TaskControl } from '../../core/task'

export interface JobContext extends TaskControl {
  /** The text of the editor's open files, by engine path. */
  buffers: [string, string][]
}

/** Parameters and results are plain JSON. Paths come as the editor has them, and go back as engine paths. */
export type Job = (params: never, context: JobContext) => unknown
