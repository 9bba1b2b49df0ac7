import { readdirSync, truncateSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect, it } from 'vitest'
import { addSkills } from '../../server/src/library/add'
import { recoverLibrary } from '../../server/src/library/journal'
import { DESCRIPTION, FAKE_TOKEN, frontmatter, manifestText, profileText, skillText } from '../support/samples'
import { type Files, sandbox } from '../support/sandbox'
import { contentOf } from './samples'

const { watchFs } = createRequire(import.meta.url)('./watch-fs.cjs')

function author(files: Files = {}) {
  const box = sandbox({
    'micro/manifest.json': manifestText(),
    'micro/specialist.json': profileText({ skill_ids: ['evo2'] }),
    'src/Colonies/SKILL.md': skillText('count'),
    ...files,
  })
  return {
    box,
    add: (more = {}) => addSkills({ specialist: box.path('micro'), paths: [box.path('src')], ...more }),
    listed: () => JSON.parse(box.text('micro/specialist.json')).skill_ids,
  }
}

const actions = ({ skills }) => skills.map(({ action }) => action)
const withFields = (name: string, fields: string) =>
  frontmatter(`name: ${name}\ndescription: ${DESCRIPTION}\n${fields}`)

it('bundles each Skill under its name, lists it, and leaves a Specialist that imports', () => {
  const { box } = author({ 'src/Colonies/.env': 'A=1', 'src/Dye/SKILL.md': skillText('stain') })
  const { status, stdout } = box.run('add', 'micro', 'src')
  expect([status, stdout]).toEqual([0, expect.stringContaining('Added 2 Skills')])
  expect(box.text('micro/specialist.json')).toBe(profileText({ skill_ids: ['evo2', 'count', 'stain'] }))
  expect(readdirSync(box.path('micro'))).toEqual(['manifest.json', 'skills', 'specialist.json'])
  expect(readdirSync(box.path('micro/skills/count'))).toEqual(['SKILL.md'])
  const { installable, packages } = box.report('preview', 'micro')
  expect([installable, packages.map(({ installsAs }) => installsAs)]).toEqual([
    true,
    ['microbiologist', 'count', 'stain'],
  ])
  expect(actions(box.report('add', 'micro', 'src'))).toEqual(['unchanged', 'unchanged'])
})

it('keeps the line ends and the indentation of specialist.json', async () => {
  const windows = (names) => profileText({ skill_ids: names }).replaceAll('  ', '\t').replaceAll('\n', '\r\n')
  const { box, add } = author({ 'micro/specialist.json': windows(['evo2']) })
  await add()
  expect(box.text('micro/specialist.json')).toBe(windows(['evo2', 'count']))
})

it('completes a version in the copy only', async () => {
  const { box, add } = author({ 'src/Colonies/SKILL.md': withFields('count', 'version: "1.0"') })
  expect((await add()).skills[0].reason).toContain('1.0.0')
  expect(box.text('micro/skills/count/SKILL.md')).toBe(withFields('count', 'version: 1.0.0'))
  expect([box.text('src/Colonies/SKILL.md'), actions(await add())]).toEqual([
    withFields('count', 'version: "1.0"'),
    ['unchanged'],
  ])
})

it.each([
  ['a name that cannot be bundled', skillText('Gram Stain'), 'drop'],
  ['no version to complete', withFields('stain', 'version: latest'), 'drop'],
  ['a secret', skillText('stain', `Use ${FAKE_TOKEN}.\n`), 'In SKILL.md'],
  ["a built-in's name", skillText('evo2'), 'built-in'],
  ['no frontmatter', 'Stain it.', 'drop'],
])('leaves out a Skill with %s, and adds the others', async (_, text, reason) => {
  const { box, add, listed } = author({ 'src/Dye/SKILL.md': text })
  const { skills } = await add()
  expect([skills[1].action, skills[1].reason]).toEqual(['refused', expect.stringContaining(reason)])
  expect([listed(), readdirSync(box.path('micro/skills'))]).toEqual([['evo2', 'count'], ['count']])
})

it('leaves out a Skill with a file that is too large for a Specialist', async () => {
  const { box, add } = author({ 'src/Dye/SKILL.md': skillText('stain'), 'src/Dye/atlas.h5': '' })
  truncateSync(box.path('src/Dye/atlas.h5'), 26 * 2 ** 20)
  expect(actions(await add())).toEqual(['copy', 'refused'])
})

it('adds none where they exceed a budget together', async () => {
  const many = { copies: 1100 }
  const { box, add } = author({
    'src/Colonies/*.txt': many,
    'src/Dye/SKILL.md': skillText('stain'),
    'src/Dye/*.txt': many,
  })
  expect([(await add()).refused.message, box.exists('micro/skills')]).toEqual([
    expect.stringContaining('could not be packaged'),
    false,
  ])
})

it('is not stopped by an older fault of the Specialist', async () => {
  const { add, listed } = author({ 'micro/skills/wrong/SKILL.md': skillText('other') })
  expect([(await add()).warnings, listed()]).toEqual([
    [expect.stringContaining('already had a fault')],
    ['evo2', 'count'],
  ])
})

it('replaces a bundled Skill only when told to, and leaves its .env', async () => {
  const mine = skillText('count', 'Mine.\n')
  const { box, add } = author({ 'micro/skills/count/SKILL.md': mine, 'micro/skills/count/.env': 'A=1' })
  const before = contentOf(box.path('micro'))
  expect([actions(await add()), contentOf(box.path('micro'))]).toEqual([['conflict'], before])
  const { backup } = await add({ force: true })
  expect(contentOf(box.path('micro/skills/count'))).toEqual({ 'SKILL.md': skillText('count'), '.env': 'A=1' })
  expect(contentOf(`${backup}/skills/count`)).toEqual({ 'SKILL.md': mine })
})

it('refuses a folder that is no Specialist, and a specialist.json that it cannot edit', async () => {
  const { box, add } = author({ 'micro/specialist.json': '{ "name": ' })
  await expect(add()).rejects.toThrow('must be mended')
  await expect(add({ specialist: box.path('src') })).rejects.toThrow('not the folder of a Specialist')
})

it('is whole or absent when the disk fails, from each file operation on', async () => {
  for (let [at, hasFailed] = [1, true]; hasFailed; at++) {
    const { box, add, listed } = author()
    let count = 0
    const stop = watchFs(() => {
      if (++count >= at) throw Object.assign(new Error('ENOSPC: no space left'), { code: 'ENOSPC' })
    })
    const isDone = await add()
      .then(
        () => true,
        () => false,
      )
      .finally(stop)
    recoverLibrary(box.path('micro'))
    expect([listed().includes('count'), box.exists('micro/skills')]).toEqual([isDone, isDone])
    hasFailed = count >= at
  }
})
