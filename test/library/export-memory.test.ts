import { spawnSync } from 'node:child_process'
import { readFileSync, renameSync, rmSync } from 'node:fs'
import JSZip from 'jszip'
import { describe, expect, it } from 'vitest'
import { exportSpecialist, previewExport } from '../../server/src/library/export'
import { importPackages } from '../../server/src/library/import'
import { lockLibrary } from '../../server/src/library/writer-lock'
import { manifestText, profileText, skillText } from '../support/samples'
import { PROGRAM, sandbox } from '../support/sandbox'
import { DECIDED, libraryWithFirst, specialistZip } from './samples'

/** A Specialist that names two Skills of the library. */
const authored = () =>
  sandbox({
    'micro/manifest.json': manifestText({ id: 'micro', version: '1.0.0' }),
    'micro/specialist.json': profileText({ skill_ids: ['count', 'stain'] }),
    'skills/count/SKILL.md': skillText('count'),
    'skills/stain/SKILL.md': skillText('stain'),
  })

const included = ({ skills }) => skills.filter((skill) => skill.included).map(({ name }) => name)
const exported = (box, ...flags: string[]) => box.report('export', 'micro', '-o', 'out.zip', '--force', ...flags)

describe('the choice of Skills', () => {
  it('holds in a fresh clone, under a heading with the new version', async () => {
    const box = authored()
    exported(box, '--skills', 'count')
    rmSync(box.path('.skillwright'), { recursive: true, force: true })
    const { stdout } = box.run('export', 'micro', '--set-version', '2.0.0', '-o', 'two.zip')
    expect(stdout).toMatch(/^\S.* 2\.0\.0$/m)
    expect(Object.keys((await JSZip.loadAsync(box.bytes('two.zip'))).files)).toContain('skills/count/SKILL.md')
  })

  it('holds for a Skill that was left out, while a new one gets the default', async () => {
    const { box, specialist, update } = await libraryWithFirst()
    await exportSpecialist({ ...specialist, skills: ['stain'], output: box.path('out.zip') })
    await importPackages({ ...update, ...DECIDED })
    expect(included(await previewExport(specialist))).toEqual(['plate', 'stain'])
  })

  it('holds where the version was kept in spite of the warning, and so does the warning', () => {
    const box = authored()
    expect(exported(box, '--skills', 'count').suggestedVersion).toBeNull()
    expect(exported(box, '--skills', 'stain').suggestedVersion).toBe('1.0.1')
    const third = exported(box)
    expect([included(third), third.suggestedVersion]).toEqual([['stain'], '1.0.1'])
  })

  it('outlasts an export made while the Skill was away', () => {
    const box = authored()
    exported(box, '--skills', 'count')
    rmSync(box.path('skills/count'), { recursive: true })
    exported(box)
    expect(included(exported(box.write({ 'skills/count/SKILL.md': skillText('count') })))).toEqual(['count'])
  })

  it.each(['micro', 'skills'])('holds for an export that is run from inside %s', (folder) => {
    const box = authored()
    exported(box, '--skills', 'count')
    const args = [
      PROGRAM,
      'export',
      box.path('micro'),
      '--set-version',
      '2.0.0',
      '-o',
      box.path('2.zip'),
      '--format=json',
    ]
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: box.path(folder), encoding: 'utf8' })
    expect([included(JSON.parse(stdout)), stderr]).toEqual([['count'], expect.stringContaining('library in ".."')])
    expect(box.exists(`${folder}/skillwright.lock`)).toBe(false)
  })

  const exportedFrom = (box, folder, ...flags) => {
    const args = [PROGRAM, 'export', box.path('micro'), '-o', box.path('2.zip'), '--force', '--format=json', ...flags]
    return JSON.parse(spawnSync(process.execPath, args, { cwd: box.path(folder), encoding: 'utf8' }).stdout)
  }

  it('outlasts a record that an export from the wrong folder has left', () => {
    const box = authored()
    exported(box, '--skills', 'count')
    exportedFrom(box, 'micro', '--library', '.')
    expect([box.exists('micro/skillwright.lock'), included(exportedFrom(box, 'micro'))]).toEqual([true, ['count']])
  })

  it('is changed from inside the library too', () => {
    const box = authored()
    exported(box, '--skills', 'count')
    exportedFrom(box, 'micro', '--skills', 'stain')
    expect(included(exported(box))).toEqual(['stain'])
  })

  it('is not dropped in silence where the lock file above is broken', () => {
    const box = authored().write({ 'skillwright.lock': '<<<<<<< HEAD\n' })
    expect(exportedFrom(box, 'micro').error).toContain('merge conflict')
  })

  it('is that of the import, from outside the library and after a rename', async () => {
    const { box } = await libraryWithFirst()
    renameSync(box.path('lib/specialists/microbiologist'), box.path('lib/micro'))
    const plan = (...flags) => box.report('export', 'lib/micro', '--dry-run', ...flags)
    expect([included(plan()), included(plan('--library', '.'))]).toEqual([['count', 'stain'], []])
  })

  it('is a part of the revision, unless the export names its Skills', () => {
    const box = authored()
    exported(box, '--skills', 'count')
    const { revision } = exported(box, '--dry-run')
    expect(exported(box, '--expect', revision).status).toBe(0)
    expect(exported(box, '--expect', revision, '--skills', 'stain').status).toBe(0)
    expect(exported(box, '--expect', revision).refused).toBe('stale')
    expect(exported(box, '--expect', revision, '--skills', 'count').status).toBe(0)
    const ofBoth = exported(box, '--dry-run', '--skills', 'count,stain').revision
    expect(exported(box, '--expect', ofBoth).refused).toBe('stale')
  })

  it('draws a warning where a chosen Skill has been renamed', () => {
    const box = authored()
    exported(box, '--skills', 'count')
    box.write({ 'skills/count/SKILL.md': skillText('tally') })
    expect(exported(box, '--set-version', 'major').warnings[0]).toContain('An earlier export held "count"')
  })

  it('is not recorded by a dry run', () => {
    const box = authored()
    exported(box, '--skills', 'count', '--dry-run')
    expect(box.exists('skillwright.lock')).toBe(false)
  })

  it('is read from the record that the first release wrote', () => {
    const box = authored().write({ '.skillwright/exports/micro.json': readFileSync('test/library/version-1.export') })
    const plan = exported(box, '--dry-run')
    expect([included(plan), plan.suggestedVersion]).toEqual([['count'], null])
  })

  it('does not stop an export where it cannot be recorded', () => {
    const box = authored()
    const release = lockLibrary(box.root)
    const { status, warnings } = exported(box, '--skills', 'count,stain')
    release()
    expect([status, warnings]).toEqual([0, [expect.stringContaining('will not remember')]])
  })
})

describe('changed content under one version', () => {
  function edited() {
    const box = authored()
    exported(box, '--skills', 'count')
    return box.write({ 'skills/count/notes.md': 'New.' })
  }

  it('draws a warning that names the flag and the three steps', () => {
    const { stdout } = edited().run('export', 'micro', '--dry-run')
    expect(stdout).toContain('--set-version 1.0.1 (patch), 1.1.0 (minor) or 2.0.0 (major).')
  })

  it.each([
    ['patch', '1.0.1'],
    ['minor', '1.1.0'],
    ['major', '2.0.0'],
    ['1.4.0-rc.1', '1.4.0-rc.1'],
  ])('is mended by --set-version %s', (step, version) => {
    const box = edited()
    expect(exported(box, '--set-version', step)).toMatchObject({ specialist: { version }, versionOffers: [] })
    expect(JSON.parse(box.text('micro/manifest.json')).version).toBe(version)
  })

  const hasTerminal = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0
  it.runIf(hasTerminal)('is asked about at a terminal', () => {
    const box = edited()
    const command = `"${process.execPath}" "${PROGRAM}" export micro -o two.zip`
    spawnSync('script', ['-qec', command, '/dev/null'], { cwd: box.root, input: 'minor\n', timeout: 20_000 })
    expect([JSON.parse(box.text('micro/manifest.json')).version, box.exists('two.zip')]).toEqual(['1.1.0', true])
  })
})

it('refuses a link in place of an included Skill as check does, unless the Skill is taken from the library', () => {
  const box = authored().write({ 'micro/skills/count': { linkTo: '../../skills/count' } })
  expect(exported(box)).toMatchObject({ status: 1, error: expect.stringContaining('skills/count is a link') })
  expect(included(exported(box, '--skills', 'count'))).toEqual(['count'])
})

it('has package warn of other content under an exported version, as export does', () => {
  const box = authored().write({
    'micro/specialist.json': profileText(),
    'micro/skills/own/SKILL.md': skillText('own'),
  })
  const cautions = () => box.report('package', 'micro', '-o', 'p.zip', '--force').cautions.map(({ kind }) => kind)
  exported(box)
  expect(cautions()).toEqual([])
  box.write({ 'micro/skills/own/SKILL.md': skillText('own', 'Edited.') })
  expect(cautions()).toEqual(['same-version'])
  box.write({ 'micro/manifest.json': manifestText({ id: 'micro', version: '1.0.1' }) })
  expect(cautions()).toEqual([])
})

it("offers the repository's licence as package does", async () => {
  const box = authored().write({ '.git/HEAD': '', LICENSE: 'MIT License\n' })
  expect(box.run('export', 'micro', '-o', 'out.zip').stdout).toContain('Add --add-license')
  expect(exported(box, '--add-license').warnings.join()).toContain('version is still')
  expect(Object.keys((await JSZip.loadAsync(box.bytes('out.zip'))).files)).toContain('LICENSE')
})

it('has package warn of that after a rename too, and where the receiver must have a Skill', () => {
  const box = authored().write({ 'micro/skills/own/SKILL.md': skillText('own') })
  exported(box)
  box.write({ 'micro/skills/own/SKILL.md': skillText('own', 'Edited.') })
  renameSync(box.path('micro'), box.path('biologist'))
  expect(box.report('package', 'biologist').cautions.map(({ kind }) => kind)).toContain('same-version')
})

it('names a placeholder in JSON, by its path in the library', () => {
  const box = authored().write({ 'skills/count/SKILL.md': skillText('count', 'REPLACE ME with the steps.') })
  const { cautions } = exported(box, '--skills', 'count,stain')
  expect(cautions).toMatchObject([{ kind: 'placeholder', names: ['skills/count/SKILL.md'] }])
})

it('takes back the last export to undo later edits, and no other content under its version', async () => {
  const { box, specialist, library } = await libraryWithFirst({
    'other.zip': specialistZip({ version: '1.1.0', skills: { count: 'Other.\n', stain: 'Stain.\n' } }),
  })
  box.write({ 'lib/skills/count/SKILL.md': skillText('count', 'Sent.') })
  await exportSpecialist({ ...specialist, version: '1.1.0', output: box.path('sent.zip') })
  box.write({ 'lib/skills/count/SKILL.md': skillText('count', 'Spoilt.') })
  const take = (name) => importPackages({ path: box.path(name), library, ...DECIDED })
  expect((await take('other.zip')).refused.message).toContain('is not higher')
  const manifest = 'lib/specialists/microbiologist/manifest.json'
  const sent = box.text(manifest)
  box.write({ [manifest]: sent.replace('1.1.0', '2.0.0') })
  expect((await take('sent.zip')).refused.message).toContain('is not higher')
  box.write({ [manifest]: sent })
  expect((await take('sent.zip')).refused).toBeNull()
  expect(box.text('lib/skills/count/SKILL.md')).toContain('Sent.')
})
