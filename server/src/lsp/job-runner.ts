import { fork } from 'node:child_process'
import type { FromJob, ToJob } from './job-process'
import type { JobName, JobOutcome } from './protocol'
import type { Session } from './session'

/** These write nothing, and lead to no write. Every other job sees only the disk, so the editor offers to save first. */
const SEE_UNSAVED_TEXT: JobName[] = ['preview', 'compare', 'planProbe', 'probeConnector']

export function registerJobs(session: Session): void {
  session.onRequest('skillwright/job', ({ id, name, params }, token) => {
    // Standard output carries the protocol, so the child gets none of ours.
    const child = fork(__filename, ['job'], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'], execArgv: [] })
    const send = (message: ToJob): void => void child.send(message, () => undefined)
    send({ name, params, buffers: SEE_UNSAVED_TEXT.includes(name) ? session.documents.unsavedTexts() : [] })
    const cancellation = token.onCancellationRequested(() => send('cancel'))
    return new Promise<JobOutcome>((resolve) => {
      child.on('message', (message: FromJob) => {
        if ('outcome' in message) resolve(message.outcome)
        else session.notify('skillwright/jobProgress', { id, ...message.progress })
      })
      child.on('error', (error) => resolve({ refusal: `Skillwright could not start its job: ${error.message}` }))
      child.on('close', () => resolve({ refusal: 'The job ended before it had a result.' }))
    }).finally(() => {
      cancellation.dispose()
      // The editor can miss a file that a job has replaced by a rename.
      const uris = session.documents.outdatedAmong(() => true)
      if (uris.length > 0) session.notify('skillwright/outdated', { uris })
    })
  })
}
