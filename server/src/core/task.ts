export interface Progress {
  label: string
  done: number
  total: number
}

/** How a long action reports, and learns that it should stop. */
export interface TaskControl {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** Runs work that can pause to its end, without pausing. */
export function finish<Result>(work: Generator<unknown, Result>): Result {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
  }
}
