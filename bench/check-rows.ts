import { resolve } from 'node:path'
import { formatCount } from '../server/src/core/phrases'
import { type Bench, type Row, allMet, atMost } from './bench'
import { collection } from './inputs'
import { describe, ours, peer, race, ratio } from './timing'

/** What `gh skill` checks too: that the block can be read, and its name and description. */
const FRONTMATTER_RULES = [
  ...['frontmatter-missing', 'fence', 'yaml-syntax', 'name-missing', 'name-invalid', 'name-differs-from-folder'],
  ...['description-missing', 'description-too-long', 'field-type'],
].map((name) => `skill/${name}`)

export function checkRows(bench: Bench): Row[] {
  const [one, ten] = [collection(bench, 1), collection(bench, 10)]
  // The corpus has faults, so every checker ends with 1.
  const inCorpus = { cwd: one.root, statuses: [0, 1] }
  const [frontmatter, inspect, cold, gh, skillCheck, large, bare, start] = race(
    bench,
    { ...inCorpus, argv: ours('check', '--rule', FRONTMATTER_RULES.join()) },
    { ...inCorpus, argv: ours('inspect', '.') },
    { ...inCorpus, argv: ours('check') },
    peer(bench, ['gh', 'skill', 'publish', '--help'], { ...inCorpus, argv: ['gh', 'skill', 'publish', '--dry-run'] }),
    peer(bench, ['skill-check', '--help'], { ...inCorpus, argv: ['skill-check', 'check', '--no-security-scan'] }),
    { ...inCorpus, cwd: ten.root, argv: ours('check') },
    { ...inCorpus, argv: [process.execPath, resolve('bench/bare-reading.cjs')] },
    { ...inCorpus, argv: ours('--version') },
  )
  if (!inspect || !cold || !large) throw new Error('A check did not run.')
  return [
    {
      work: `Cold \`check\` of ${one.skills.length} Skills, frontmatter rules only`,
      result: describe(frontmatter, { '`gh`': gh, 'a bare reading': bare, '`--version`': start }),
      goal: '1 × `gh`',
      met: atMost(ratio(frontmatter, gh), 1),
    },
    {
      work: 'The same with every rule, scripts included',
      result: describe(cold, { '`gh`': gh, '`skill-check`': skillCheck }),
      goal: '3.5 × `gh`, 1 × `skill-check`, 120 MB',
      met: allMet(atMost(ratio(cold, gh), 3.5), atMost(ratio(cold, skillCheck), 1), atMost(cold.megabytes, 120)),
    },
    {
      work: `\`check\` of ${formatCount(ten.skills.length)} Skills`,
      result: describe(large, { 'the row above': cold }),
      goal: '6 ×, 200 MB',
      met: allMet(atMost(ratio(large, cold), 6), atMost(large.megabytes, 200)),
    },
    {
      work: `\`inspect\` of ${one.skills.length} Skills`,
      result: describe(inspect, { 'their `check`': cold }),
      goal: '2 × their `check`',
      met: atMost(ratio(inspect, cold), 2),
    },
  ]
}
