import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import JSZip from 'jszip'
import { describe, expect, it } from 'vitest'
import { exportSpecialist, previewExport } from '../../server/src/library/export'
import { importPackages } from '../../server/src/library/import'
import { lockLibrary } from '../../server/src/library/writer-lock'
import { manifestText, profileText, skillText } from '../support/samples'
import { PROGRAM, sandbox } from '../support/sandbox'
import { DECIDED, libraryWithFirst } from './samples'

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
