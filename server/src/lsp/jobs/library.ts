import type { Job } from './job'

export const LIBRARY_JOBS = {} satisfies Record<string, Job>
