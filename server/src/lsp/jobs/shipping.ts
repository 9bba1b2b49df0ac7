import type { Job } from './job'

export const SHIPPING_JOBS = {} satisfies Record<string, Job>
