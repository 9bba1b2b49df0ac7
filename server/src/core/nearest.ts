import { distance } from 'fastest-levenshtein'

/** The candidate that `word` is most likely a slip for, if any is close enough to suggest. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.toLowerCase()
  let best: string | undefined
  let bestDistance = Math.min(Math.max(wanted.length < 4 ? 1 : 2, Math.floor(wanted.length / 4)), 4) + 1
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= bestDistance) continue
    const apart = distance(wanted, candidate.toLowerCase())
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart]
  }
  return best
}
