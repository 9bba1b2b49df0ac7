import type { Job } from './job'

export const CONNECTOR_JOBS = {} satisfies Record<string, Job>
