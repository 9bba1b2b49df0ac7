import { expect, it } from 'vitest'
import { check } from '../support/check'
import { skillText } from '../support/samples'

const CONFLICT = '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n'
const placesOf = (files, code) => check(files).diagnostics.flatMap((found) => (found.code === code ? found : []))

it('says which texts lie beyond what is read of one Skill, and always reads its SKILL.md', () => {
  const long = { before: 'See [this](gone.md).\n', repeat: 'A step.\n', times: 500_000 }
  const files = {
    ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`count/A${number}.md`, long])),
    'count/SKILL.md': `${skillText()}See [this](gone.md).\n`,
  }
  const { diagnostics } = check(files)
  expect(diagnostics.map(({ file, code, severity }) => `${severity} ${code} ${file}`)).toEqual([
    ...[1, 2, 3, 4].map((number) => `warning path/missing count/A${number}.md`),
    'info files/not-read count/A5.md',
    'warning path/missing count/SKILL.md',
  ])
  expect(diagnostics[4].unfinished).toBe(true)
  expect(diagnostics[4].message).toContain('more than 16 MiB of Markdown and scripts, so "A5.md" was only searched')
})

it.each([
  [199, ['count/data/a.csv', 'count/settings.yaml']],
  [200, ['count/settings.yaml']],
])('looks for conflicts beside %i other data files unless they make a data set', (copies, marked) => {
  const files = {
    'count/SKILL.md': skillText(),
    'count/data/*.csv': { copies },
    'count/data/a.csv': CONFLICT,
    'count/settings.yaml': CONFLICT,
  }
  expect(placesOf(files, 'files/merge-conflict').map(({ file }) => file)).toEqual(marked)
})
