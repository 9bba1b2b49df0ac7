import { formatCount } from '../server/src/core/phrases'
import { type Bench, type Row, allMet, atMost } from './bench'
import { collection } from './inputs'
import { describe, ours, peer, race, ratio } from './timing'

export function checkRows(bench: Bench): Row[] {
  const [one, ten] = [collection(bench, 1), collection(bench, 10)]
  // The corpus has faults, so every checker ends with 1.
  const inCorpus = { cwd: one.root, statuses: [0, 1] }
  const [cold, gh, skillCheck, large] = race(
    bench,
    { ...inCorpus, argv: ours('check') },
    peer(bench, ['gh', 'skill', 'publish', '--help'], { ...inCorpus, argv: ['gh', 'skill', 'publish', '--dry-run'] }),
    peer(bench, ['skill-check', '--help'], { ...inCorpus, argv: ['skill-check', 'check', '--no-security-scan'] }),
    { ...inCorpus, cwd: ten.root, argv: ours('check') },
  )
  if (!large) throw new Error('The larger check did not run.')
  return [
    {
      work: `Cold \`check\` of ${one.skills.length} Skills`,
      result: describe(cold, { '`gh`': gh, '`skill-check`': skillCheck }),
      goal: '2 × `gh`, 0.6 × `skill-check`, 100 MB',
      met: allMet(atMost(ratio(cold, gh), 2), atMost(ratio(cold, skillCheck), 0.6), atMost(cold.megabytes, 100)),
    },
    {
      work: `\`check\` of ${formatCount(ten.skills.length)} Skills`,
      result: describe(large, { 'the row above': cold }),
      goal: '6 ×, 200 MB',
      met: allMet(atMost(ratio(large, cold), 6), atMost(large.megabytes, 200)),
    },
  ]
}
