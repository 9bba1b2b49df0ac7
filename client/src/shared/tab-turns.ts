let last: Promise<unknown> = Promise.resolve()

/** Runs the steps that bring a tab forward one after another, so that a reload never covers what a command has just shown. */
export function inTurn<Result>(step: () => PromiseLike<Result>): Promise<Result> {
  const result = last.then(step)
  last = result.catch(() => undefined)
  return result
}
