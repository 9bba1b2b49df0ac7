import { nearest } from '../core/nearest'

export interface Guess {
  flag: string
  /** Whether the written flag is a slip for it, and not merely like it. */
  isSlip: boolean
}

const MIN_SHARED_START = 3

const bare = (flag: string): string => flag.replace(/^-+/, '').replaceAll('_', '-').toLowerCase()

/** The flag that a wrong one most likely stands for. */
export function nearestFlag(written: string, flags: string[]): Guess | undefined {
  const name = bare(written)
  const all = flags.map((flag) => ({ flag, plain: bare(flag) }))
  // `--no-plot` is no slip for `--plot`, nor `--min-size` for `--max-size`.
  const alike = all.filter(({ plain }) => plain.length > 1 && !isOpposite(name, plain))
  const slip =
    name.length > 1
      ? nearest(
          name,
          alike.map(({ plain }) => plain),
        )
      : undefined
  const same =
    all.find(({ plain }) => plain === name) ?? alike.find(({ plain }) => plain === slip && plain[0] === name[0])
  if (same) return { flag: same.flag, isSlip: true }
  const [best] = alike
    .map(({ flag, plain }) => ({ flag, score: likeness(name, plain) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
  return best && { flag: best.flag, isSlip: false }
}

const isOpposite = (a: string, b: string): boolean =>
  a.startsWith('no-') !== b.startsWith('no-') || a.replace('min', 'max') === b || b.replace('min', 'max') === a

/** Above zero where one name has all the words of the other, or both are one word and start alike. */
function likeness(a: string, b: string): number {
  const [fewer = [], more = []] = [a.split('-'), b.split('-')].sort((x, y) => x.length - y.length)
  const isShared = (word: string): boolean => more.some((other) => other.replace(/s$/, '') === word.replace(/s$/, ''))
  if (fewer.every(isShared)) return 100 + fewer.join('').length - more.length
  let shared = 0
  while (shared < a.length && a[shared] === b[shared]) shared++
  return more.length === 1 && shared >= MIN_SHARED_START && shared * 2 >= Math.min(a.length, b.length) ? shared : 0
}
