import type { Submission, SubmitRequest } from '../../submission/submission-types'
import type { Job, JobContext } from './job'

export const SUBMISSION_JOBS = {
  /** Writes nothing while it has questions, so an editor calls it again with the answers. */
  async submit(params: SubmitRequest, context: JobContext): Promise<Submission> {
    const { submit } = await import('../../submission/submit')
    return submit(params, context)
  },
} satisfies Record<string, Job>
