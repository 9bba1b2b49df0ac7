import { UsageError } from '../core/errors'
import type { Progress } from '../core/task'
import { JOBS } from './jobs'
import type { Job, JobContext } from './jobs/job'
import { outcomeOf } from './outcome'
import type { JobOutcome } from './protocol'

export type ToJob = { name: string; params: unknown; buffers: JobContext['buffers'] } | 'cancel'
export type FromJob = { progress: Progress } | { outcome: JobOutcome }

const PROGRESS_MILLISECONDS = 100

/** The child's side: runs one job for the server, and ends. */
export function serveJob(): void {
  const controller = new AbortController()
  const send = (message: FromJob, then?: () => void): void =>
    void process.send?.(message, undefined, undefined, () => then?.())
  let nextReport = 0
  function onProgress(progress: Progress): void {
    if (Date.now() < nextReport) return
    nextReport = Date.now() + PROGRESS_MILLISECONDS
    send({ progress })
  }

  process.on('disconnect', () => controller.abort())
  process.on('message', (message: ToJob) => {
    if (message === 'cancel') return controller.abort()
    const { signal } = controller
    const work = (): unknown => {
      const job = Object.hasOwn(JOBS, message.name) ? (JOBS as Record<string, Job>)[message.name] : undefined
      if (!job) throw new UsageError(`There is no job "${message.name}".`)
      return job(message.params as never, { buffers: message.buffers, signal, onProgress })
    }
    void outcomeOf(work, signal).then((outcome) => send({ outcome }, () => process.exit()))
  })
}
