import type { Span } from './diagnostic'

/** The span that holds an offset, its end included. The spans are in order and do not overlap. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  let [low, high] = [0, spans.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((spans[middle]?.end ?? 0) < offset) low = middle + 1
    else high = middle
  }
  const span = spans[low]
  return span && span.start <= offset ? span : undefined
}
