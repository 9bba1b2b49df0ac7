import { truncateSync } from 'node:fs'
import { describe, expect, it, vi } from 'vitest'
import { DiskFile } from '../../server/src/files/disk-file'
import { exportSpecialist } from '../../server/src/library/export'
import { importPackages, previewImport } from '../../server/src/library/import'
import { previewRemoval } from '../../server/src/library/remove'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'
import { DECIDED, contentOf, libraryWithFirst, specialistZip } from './samples'

const under = (folder: string, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]))

const filesOf = (folder: string) =>
  Object.fromEntries(Object.entries(contentOf(folder)).filter(([, text]) => text !== null))

describe('replacing a package', () => {
  const NEVER_PACKED = {
    '.env': 'A=1',
    '.git/HEAD': 'ref',
    '.gitignore': 'data/\n*.log\n',
    'data/patients.csv': 'x',
    'scripts/run.log': 'y',
    'old/.cache/z': 'z',
  }
  const OLD = { 'SKILL.md': skillText('count'), 'scripts/a.py': 'a', 'old/b.md': 'b', 'gone/c.md': 'c' }

  async function replaced(installed, incoming) {
    const box = sandbox({ ...under('lib/count', installed), 'in.zip': rawZip(under('count', incoming)) })
    const request = { path: box.path('in.zip'), library: box.path('lib'), choices: DECIDED.choices }
    const outcome = await importPackages(request)
    return { box, outcome, now: filesOf(box.path('lib/count')), kept: filesOf(`${outcome.backup}/count`) }
  }

  it('leaves what was never part of a Skill in place, at any depth, and names it', async () => {
    const incoming = { 'SKILL.md': skillText('count', 'New.'), 'scripts/new.py': 'n', 'data/sample.csv': 's' }
    const { outcome, now, kept } = await replaced({ ...OLD, ...NEVER_PACKED }, incoming)
    expect([now, kept]).toEqual([{ ...incoming, ...NEVER_PACKED }, OLD])
    expect(outcome.skills[0].untouched).toEqual([
      '.env',
      '.git',
      '.gitignore',
      'data/patients.csv',
      'old/.cache',
      'scripts/run.log',
    ])
  })

  it('warns where the incoming one needs the place of such a thing, and keeps it in the backup', async () => {
    const { outcome, now, kept } = await replaced(
      { ...OLD, ...NEVER_PACKED },
      { 'SKILL.md': skillText('count'), data: 'd' },
    )
    expect(outcome.warnings).toEqual([
      expect.stringContaining('count/data/patients.csv is not part of the installed package'),
    ])
    expect([now.data, kept['data/patients.csv']]).toEqual(['d', 'x'])
  })

  it('never writes through a link that was in the way', async () => {
    const installed = { ...OLD, data: { linkTo: '../../outside' }, '../../outside/keep.txt': 'x' }
    const { box, now } = await replaced(installed, { 'SKILL.md': skillText('count'), 'data/new.csv': 'n' })
    expect([now['data/new.csv'], contentOf(box.path('outside'))]).toEqual(['n', { 'keep.txt': 'x' }])
  })

  it('does the same for a Specialist', async () => {
    const { box, update } = await libraryWithFirst()
    const mine = under('lib/specialists/microbiologist', { '.env': 'A=1', 'docs/.notes': 'n' })
    box.write({ ...mine, 'lib/specialists/microbiologist/docs/a.md': 'a' })
    expect((await importPackages({ ...update, ...DECIDED })).specialist.untouched).toEqual(['.env', 'docs/.notes'])
    expect(Object.keys(mine).map(box.text)).toEqual(Object.values(mine))
    expect(box.exists('lib/specialists/microbiologist/docs/a.md')).toBe(false)
  })
})

describe("a Specialist's next version", () => {
  async function overEdits() {
    const skills = { count: 'Count.\n', stain: 'Stain.\n', plate: 'Plate.\n', streak: 'Streak.\n' }
    const { box } = await libraryWithFirst({
      'first.zip': specialistZip({ skills }),
      'second.zip': specialistZip({
        version: '2.0.0',
        skills: { count: 'Two.\n', stain: 'Two.\n', plate: skills.plate },
      }),
    })
    for (const name of ['count', 'plate', 'streak']) box.write({ [`lib/skills/${name}/notes.md`]: 'Mine.' })
    return box
  }

  it('says in JSON which Skills were edited, and which it drops', async () => {
    const { packages } = (await overEdits()).report('import', 'second.zip', '--into', 'lib')
    const skills = packages.filter(({ kind }) => kind === 'skill')
    expect(
      skills.map(({ name, installed, changedSinceImport }) => [name, installed.edited, changedSinceImport]),
    ).toEqual([
      ['count', true, true],
      ['plate', true, false],
      ['stain', false, true],
    ])
    expect(packages[0].droppedSkills).toEqual([
      { name: 'streak', relation: 'owned', path: 'lib/skills/streak', edited: true },
    ])
  })

  it('says the same in the terminal', async () => {
    const { stdout } = (await overEdits()).run('preview', 'second.zip', '--against', 'lib')
    expect(stdout).toMatch(/conflict +count.*\n +You have edited it/)
    expect(stdout).toMatch(/conflict +plate.*\n +You have edited it.*\n +the incoming one has nothing new/)
    expect(stdout).toMatch(/conflict +stain.*\n +not edited/)
    expect(stdout).toMatch(/dropped +streak.*stays in lib.skills.streak, with your edits/)
  })
})

it('hashes no file of a Skill that is far over budget', async () => {
  const { box, update, specialist } = await libraryWithFirst()
  box.write({ 'lib/copy/SKILL.md': box.text('lib/skills/count/SKILL.md') })
  for (const folder of ['lib/skills/count', 'lib/copy']) {
    truncateSync(box.write({ [`${folder}/atlas.h5`]: '' }).path(`${folder}/atlas.h5`), 300 * 2 ** 20)
  }
  const hashed = vi.spyOn(DiskFile.prototype, 'digest')
  checkScope(openScope([box.path('lib')]))
  await previewImport(update)
  previewRemoval(specialist)
  await exportSpecialist({ ...specialist, dryRun: true })
  const names = new Set(hashed.mock.contexts.map(({ path }) => path.split('/').at(-1)))
  hashed.mockRestore()
  expect([names.has('SKILL.md'), names.has('atlas.h5')]).toEqual([true, false])
})

it('keeps the lock file out of the archive of a Specialist that is its own library', () => {
  const box = sandbox({
    'manifest.json': manifestText(),
    'specialist.json': profileText(),
    'skills/count/SKILL.md': skillText(),
  })
  expect(box.report('export', '.', '--skills', '').status).toBe(0)
  const again = box.report('export', '.', '--force')
  expect([box.exists('skillwright.lock'), again.skills[0].included, again.suggestedVersion]).toEqual([
    true,
    false,
    null,
  ])
  expect(box.bytes(again.archives[0].path).includes('skillwright.lock')).toBe(false)
})
