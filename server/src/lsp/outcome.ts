import { Refusal, UsageError, messageOf } from '../core/errors'
import { maskSecrets } from '../core/secrets'
import type { JobOutcome } from './protocol'

export async function outcomeOf<Result>(
  work: () => Result,
  signal?: AbortSignal,
): Promise<JobOutcome<Awaited<Result>>> {
  try {
    return { result: await work() }
  } catch (error) {
    if (signal?.aborted) return { cancelled: true }
    const isExpected = error instanceof Refusal || error instanceof UsageError
    return { refusal: maskSecrets(isExpected ? error.message : `Skillwright could not finish: ${messageOf(error)}`) }
  }
}
