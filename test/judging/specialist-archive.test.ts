import { expect, it } from 'vitest'
import { MiB } from '../../server/src/core/phrases'
import { previewOf } from '../support/archives'
import { manifestText, profileText, skillText } from '../support/samples'

const FILES = {
  'manifest.json': manifestText(),
  'specialist.json': profileText({ skill_ids: ['count'] }),
  'skills/count/SKILL.md': skillText(),
}
const under = (prefix) => Object.fromEntries(Object.entries(FILES).map(([name, text]) => [prefix + name, text]))

it.each(['', 'lab/'])('takes a Specialist under "%s", among litter and folder entries', async (prefix) => {
  const litter = { [`${prefix}skills/`]: '', '.DS_Store': 'x', 'THUMBS.DB': 'x', '__MACOSX/._x': 'x' }
  expect(await previewOf({ ...under(prefix), ...litter })).toMatchObject({
    shape: 'specialist',
    verdict: 'imports',
    installs: ['microbiologist', 'count'],
    faults: [],
    candidates: [{ instructions: 'You read plates with care.' }, { owner: expect.stringContaining('a.zip!') }],
  })
})

it('counts the twin that the Finder adds for each file, and says so', async () => {
  const names = Array.from({ length: 999 }, (_, index) => `${index}.csv`)
  const twins = names.flatMap((name) => [`lab/data/${name}`, `__MACOSX/lab/data/._${name}`])
  const result = await previewOf({ ...under('lab/'), ...Object.fromEntries(twins.map((name) => [name, 'x'])) })
  expect(result).toMatchObject({ verdict: 'refused', faults: ['error archive/over-budget'] })
  expect(result.said).toMatch(/2,001.*That includes 999 hidden files that a Mac or Windows added/)
})

it('never shows a dropped Skill as success', async () => {
  const result = await previewOf({ ...FILES, 'skills/count/SKILL.md': skillText('other') })
  expect(result).toMatchObject({ verdict: 'partial', installable: false, installs: ['microbiologist', null] })
  expect(result.candidates[1]).toMatchObject({ outcome: 'dropped', reason: expect.stringMatching(/drop/) })
})

it('gives a Skill its own verdict where only the JSON is at fault', async () => {
  const result = await previewOf({ ...FILES, 'manifest.json': manifestText({ version: '1' }) })
  expect(result).toMatchObject({ verdict: 'refused', installs: [null, 'count'] })
  expect(result.candidates[1]).toMatchObject({
    outcome: 'refused',
    reason: expect.stringMatching(/only if its Specialist/),
  })
  expect(result.summary).toBe('The Specialist will be refused, and its Skill with it.')
})

it('knows a Specialist by its manifest alone', async () => {
  const result = await previewOf({ 'manifest.json': manifestText() })
  expect(result).toMatchObject({ shape: 'specialist', verdict: 'refused' })
  expect(result.said).toContain('specialist.json')
})

it.each([
  [under('./'), 'archive/unsafe-path', /a folder named "\."/],
  [under('lab\\'), 'archive/unsafe-path', /backslash/],
  [{ ...FILES, 'a//b': 'x' }, 'archive/unsafe-path', /has "\/\/" or/],
  [{ ...FILES, '../a/': '' }, 'archive/unsafe-path', /"\.\."/],
  [under('a/b/'), 'archive/wrapper', /more than one folder deep/],
  [{ ...under('lab/'), 'x.md': 'x' }, 'archive/wrapper', /x\.md/],
  [{ ...FILES, 'A.md': 'x', 'a.md': 'x' }, 'archive/repeated-path', /letter case/],
  [{ ...FILES, 'Data/': '', 'data/': '', 'data/b': 'x' }, 'archive/repeated-path', /letter case/],
  [{ ...FILES, '.DS_Store': { data: 'b', flags: 1 } }, 'archive/unreadable-entry', /encrypted/],
  [{ ...FILES, 'Thumbs.db': Buffer.alloc(10 * MiB) }, 'archive/over-budget', /ratio/],
  [{ ...FILES, a: { data: 'b', mode: 0o120777 } }, 'archive/link', /link/],
  [{ ...FILES, a: { data: 'b', flags: 1 } }, 'archive/unreadable-entry', /encrypted/],
  [{ ...FILES, a: { data: 'b', method: 12 } }, 'archive/unreadable-entry', /bzip2/],
  [{ ...FILES, a: { data: 'b', packed: Buffer.from([7]) } }, 'archive/unreadable-entry', /damaged/],
  [{ ...FILES, a: { data: Buffer.alloc(10 * MiB), size: 9 } }, 'archive/over-budget', /ratio/],
  [{ ...FILES, 'old/manifest.json': '{}' }, 'specialist/second-manifest', /manifest/],
])('refuses the whole archive, with one diagnostic: %#', async (entries, code, cause) => {
  const result = await previewOf(entries)
  expect(result).toMatchObject({ shape: 'specialist', verdict: 'refused', faults: [`error ${code}`] })
  expect(result.installs.filter(Boolean)).toEqual([])
  expect(result.candidates[0].reason).toMatch(cause)
})
