import JSZip from 'jszip'
import { describe, expect, it } from 'vitest'
import { exportSpecialist, previewExport } from '../../server/src/library/export'
import { importPackages } from '../../server/src/library/import'
import { previewRemoval, removeSpecialist } from '../../server/src/library/remove'
import { frontmatter, jsonText, manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { FIRST, contentOf, libraryWithFirst, specialistZip } from './samples'

async function filesIn(archive: Buffer) {
  const files = Object.values((await JSZip.loadAsync(archive)).files).filter(({ dir }) => !dir)
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await file.async('base64')])))
}

const remove = (request) => removeSpecialist({ ...request, expect: previewRemoval(request).revision })

describe('an export', () => {
  it('gives back what was imported, byte for byte', async () => {
    const { box, specialist } = await libraryWithFirst()
    const { warnings } = await exportSpecialist({ ...specialist, output: box.path('out.zip') })
    expect(await filesIn(box.bytes('out.zip'))).toEqual(await filesIn(FIRST))
    expect(warnings).toEqual([])
  })

  it('holds the chosen Skills, and warns of the others', async () => {
    const { box, specialist } = await libraryWithFirst()
    const { warnings } = await exportSpecialist({ ...specialist, skills: ['stain'], output: box.path('out.zip') })
    expect(Object.keys(await filesIn(box.bytes('out.zip'))).filter((path) => path.startsWith('skills/'))).toEqual([
      'skills/stain/SKILL.md',
    ])
    expect(warnings).toEqual([
      expect.stringContaining('must already have "count"'),
      expect.stringContaining('still 1.0.0'),
    ])
  })

  it('offers a higher version for changed content, and raises it', async () => {
    const { box, specialist } = await libraryWithFirst()
    box.write({ 'lib/skills/count/SKILL.md': skillText('count', 'Mine.\n') })
    const { suggestedVersion: version } = await previewExport(specialist)
    expect(version).toBe('1.0.1')
    const { written, warnings } = await exportSpecialist({ ...specialist, version, folder: box.root })
    expect([written.path, warnings]).toEqual([expect.stringContaining('1.0.1'), []])
    expect(box.text('lib/specialists/microbiologist/manifest.json')).toBe(manifestText({ version }))
  })
})

describe('an export, beside check and package', () => {
  const MINE = {
    'mine/manifest.json': manifestText(),
    'mine/specialist.json': profileText({ skill_ids: ['own'] }),
    'mine/skills/own/SKILL.md': skillText('own'),
  }
  const statusesOf = (files) => {
    const box = sandbox({ ...MINE, ...files })
    return [['check'], ['package', '-o', 'a.zip'], ['export', '-o', 'b.zip']].map(
      (call) => box.run(...call, 'mine').status,
    )
  }

  it("goes by the settings in the Specialist's folder", () => {
    const levelled = (code, level) => ({ 'mine/skillwright.json': jsonText({ rules: { [code]: level } }) })
    const bare = { 'mine/skills/own/SKILL.md': frontmatter('name: own') }
    expect(statusesOf({ ...bare, ...levelled('skill/description-missing', 'off') })).toEqual([0, 0, 0])
    const empty = { 'mine/skills/own/SKILL.md': skillText('own', '') }
    expect(statusesOf({ ...empty, ...levelled('skill/body-empty', 'error') })).toEqual([1, 1, 1])
  })

  it('goes by the settings of a Skill that it takes from the library', () => {
    const box = sandbox({
      ...MINE,
      'mine/specialist.json': profileText({ skill_ids: ['own', 'bare'] }),
      'skills/bare/SKILL.md': frontmatter('name: bare'),
      'skills/skillwright.json': jsonText({ rules: { 'skill/description-missing': 'off' } }),
    })
    expect([box.run('check').status, box.run('export', 'mine', '--skills', 'bare').status]).toEqual([0, 0])
  })

  it.each(['skillwright.json', 'mine/skillwright.json'])('is refused, like them, while %s has a fault', (file) => {
    expect(statusesOf({ [file]: jsonText({ targets: ['claud'] }) })).toEqual([1, 1, 1])
  })

  it('is refused for the faulty settings of a Skill only if it takes that Skill', () => {
    const box = sandbox({
      ...MINE,
      'mine/specialist.json': profileText({ skill_ids: ['own', 'count'] }),
      'skills/count/SKILL.md': skillText(),
      'skills/skillwright.json': jsonText({ targets: ['claud'] }),
    })
    expect(box.run('export', 'mine', '--skills', 'own,count')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('skills/skillwright.json must be mended first'),
    })
    expect(box.run('export', 'mine', '--skills', 'own').status).toBe(0)
  })

  it('names a faulty Skill from the folder that holds it and the Specialist', () => {
    const box = sandbox({
      'specialists/mine/manifest.json': manifestText(),
      'specialists/mine/specialist.json': profileText({ skill_ids: ['count'] }),
      'skills/count/SKILL.md': frontmatter('name: count\ndescription: Use when: given'),
    })
    expect(box.run('export', 'specialists/mine', '--skills', 'count').stdout).toContain(
      'mended in skills/count/SKILL.md',
    )
  })

  it("knows the built-ins that the Specialist's own settings add", async () => {
    const box = sandbox({
      ...MINE,
      'mine/specialist.json': profileText({ skill_ids: ['own', 'newer'], connector_ids: ['atlas'] }),
      'mine/skillwright.json': jsonText({ builtIns: { skills: ['newer'], connectors: ['atlas'] } }),
    })
    const { skills, warnings, preview } = await previewExport({ path: box.path('mine'), library: box.root })
    expect([skills[0].relation, warnings, preview.diagnostics]).toEqual(['built-in', [], []])
  })

  it("is not held to the marketplace's rules, which would refuse every built-in Skill", () => {
    const profile = profileText({ skill_ids: ['own', 'boltz'] })
    const settings = jsonText({ targets: ['open-science', 'marketplace'] })
    expect(statusesOf({ 'mine/specialist.json': profile, 'skillwright.json': settings })).toEqual([1, 1, 0])
  })

  it('lists the built-in Skill whose copy it leaves out, so that the Specialist keeps it', async () => {
    const box = sandbox({ ...MINE, 'mine/skills/boltz/SKILL.md': skillText('boltz') })
    box.run('export', 'mine', '-o', 'b.zip')
    const files = await filesIn(box.bytes('b.zip'))
    expect(files).not.toHaveProperty(['skills/boltz/SKILL.md'])
    expect(JSON.parse(atob(files['specialist.json'])).skill_ids).toEqual(['own', 'boltz'])
  })

  it('does not pass over a folder in skills/ that lacks its SKILL.md', () => {
    expect(statusesOf({ 'mine/skills/draft/notes.md': 'Half done.' })).toEqual([1, 1, 1])
  })

  it.each(['package', 'export'])('%s leaves out its earlier archive in the output folder', (command) => {
    const box = sandbox(MINE)
    const sizeAt = (output) => box.report(command, 'mine', '-o', output, '--force').archives[0].size
    const first = sizeAt('mine/release/')
    expect(sizeAt('mine/release/')).toBe(first)
    // Beside a file of another name it may be data.
    const { stdout } = box.run(command, 'mine', '-o', 'mine/release/latest.zip')
    expect(stdout).toMatch(/The new archive holds "?release.open-science-/)
  })

  it('does not pack the archive that it replaces in one of the Skills that it gathers', () => {
    const box = sandbox({
      ...MINE,
      'mine/specialist.json': profileText({ skill_ids: ['own', 'plate'] }),
      'plate/SKILL.md': skillText('plate'),
    })
    const run = () => box.report('export', 'mine', '--skills', 'own,plate', '-o', 'plate/sent.zip', '--force')
    const [first, second] = [run(), run()]
    expect(second).toMatchObject({ status: 0, archives: [{ size: first.archives[0].size }], warnings: [] })
  })

  it.each([
    ['path/ignored', { 'plate/.gitignore': 'data/' }],
    ['files/ignore-unreadable', { 'plate/.skillignore': 'a\0' }],
  ])('is stopped by %s in a Skill from the library, as package and add are', (code, files) => {
    const box = sandbox({
      ...MINE,
      ...files,
      'mine/specialist.json': profileText({ skill_ids: ['own', 'plate'] }),
      'plate/SKILL.md': skillText('plate', 'Read `data/wells.csv`.\n'),
      'plate/data/wells.csv': '1',
    })
    for (const call of ['package plate', 'export mine --skills plate', 'add mine plate']) {
      const { status, diagnostics } = box.report(...call.split(' '))
      expect({ status, diagnostics }).toMatchObject({
        status: 1,
        diagnostics: expect.arrayContaining([expect.objectContaining({ code })]),
      })
    }
  })

  it.each([
    ['its ignore file', { 'mine/.gitignore': '*.csv', 'mine/skills/own/raw.csv': '1' }],
    ['a link within it', { 'mine/terms.md': 'Terms.', 'mine/skills/own/terms.md': { linkTo: '../../terms.md' } }],
  ])('sees an included Skill as package does, with %s', (_, files) => {
    const box = sandbox({ ...MINE, ...files })
    box.run('package', 'mine', '-o', 'a.zip')
    box.run('export', 'mine', '-o', 'b.zip')
    expect(box.bytes('b.zip')).toEqual(box.bytes('a.zip'))
  })

  it('takes a Skill from the same folder as last time, and names the other copy', () => {
    const box = sandbox({
      ...MINE,
      'mine/specialist.json': profileText({ skill_ids: ['own', 'plate'] }),
      'work/plate/SKILL.md': skillText('plate', 'New.\n'),
    })
    box.run('export', 'mine', '--skills', 'own,plate', '-o', 'a.zip')
    box.write({ 'backup/plate/SKILL.md': skillText('plate', 'Old.\n') })
    expect(box.report('export', 'mine', '-o', 'b.zip').warnings).toEqual([
      expect.stringContaining('not "backup/plate"'),
    ])
    expect(box.bytes('b.zip')).toEqual(box.bytes('a.zip'))
    box.write({ 'skillwright.json': jsonText({ exclude: ['work/'] }) })
    expect(box.report('export', 'mine', '--dry-run').skills).toMatchObject([{}, { path: 'backup/plate' }])
    box.write({ 'skillwright.json': '{}', 'skills/plate/SKILL.md': skillText('plate', 'Final.\n') })
    expect(box.report('export', 'mine', '--dry-run').skills).toMatchObject([{}, { path: 'skills/plate' }])
  })

  it('is pointed to by package, and takes the library, where an imported Skill would stay behind', () => {
    const box = sandbox({ ...MINE, 'mine/specialist.json': profileText({ skill_ids: [] }) })
    box.run('package', 'mine', '-o', 'mine.zip')
    box.run('import', 'mine.zip', '--into', 'my lab')
    const folder = `my lab/specialists/${JSON.parse(manifestText()).id}`
    expect(box.report('package', folder).cautions).toMatchObject([{ kind: 'skills-not-bundled', names: ['own'] }])
    expect(box.run('export', folder, '--dry-run')).toMatchObject({
      stderr: expect.stringContaining('library in "my lab"'),
      stdout: expect.stringMatching(/^ +include /m),
    })
    expect(box.run('export', folder, '--dry-run', '--library', 'my lab').stderr).toBe('')
  })

  it('offers the whole version for one that lacks a number', () => {
    expect(sandbox(MINE).report('export', 'mine', '--set-version', '7.1').error).toMatch(/Try 7\.1\.0\.$/)
  })

  it('keeps the revision of a plan whose output folder holds an earlier export', async () => {
    const box = sandbox(MINE)
    const request = { library: box.root, path: box.path('mine'), folder: box.path('mine/release'), replace: true }
    await exportSpecialist(request)
    const { revision, warnings } = await previewExport(request)
    expect(warnings).toEqual([])
    expect(await exportSpecialist({ ...request, expect: revision })).toMatchObject({ refused: null })
  })

  it('writes the same archive as package, loose files included', () => {
    const box = sandbox({ ...MINE, 'mine/skills/README.md': 'Ours.' })
    box.run('package', 'mine', '-o', 'a.zip')
    box.run('export', 'mine', '-o', 'b.zip')
    expect(box.bytes('b.zip')).toEqual(box.bytes('a.zip'))
  })
})

describe('a removal', () => {
  it('is not held up by a faulty Specialist that only has the same name as the Skill', () => {
    const box = sandbox({
      'plate/specialist.json': profileText({ name: 'plate', skill_ids: [], notes: 'Mine.' }),
      'mine/manifest.json': manifestText(),
      'mine/specialist.json': profileText({ skill_ids: ['plate'] }),
      'skills/plate/SKILL.md': skillText('plate'),
    })
    expect(previewRemoval({ library: box.root, path: box.path('mine'), skills: ['plate'] }).refusal).toBeNull()
  })

  it.each([
    [
      { 'other/specialist.json': profileText({ skill_ids: ['plate'] }).replace('"plate"', '"plate",') },
      /must be mended/,
    ],
    [{ 'other/specialist.json': profileText({ skill_ids: undefined, skillIds: ['plate'] }) }, /must be mended/],
    [{ 'other/specialist.json': profileText({ skill_ids: undefined, skil_ids: ['plate'] }) }, /must be mended/],
    [{ 'skills/skillwright.json': jsonText({ mainAgentSkills: ['plate'] }) }, /main agent/],
  ])('protects a Skill that is named in %j', (files, reason) => {
    const box = sandbox({
      ...files,
      'mine/manifest.json': manifestText(),
      'mine/specialist.json': profileText({ skill_ids: ['plate'] }),
      'skills/plate/SKILL.md': skillText('plate'),
    })
    expect(previewRemoval({ library: box.root, path: box.path('mine'), skills: ['plate'] }).refusal).toMatch(reason)
  })

  it('takes only the chosen Skills, and keeps all of it in a backup', async () => {
    const { box, library, specialist } = await libraryWithFirst()
    const before = contentOf(library)
    const { backup } = await remove({ ...specialist, skills: ['count'] })
    expect([box.exists('lib/skills/count'), box.exists('lib/skills/stain/SKILL.md')]).toEqual([false, true])
    expect({ ...contentOf(library), ...contentOf(backup) }).toEqual(before)
    const lock = JSON.parse(box.text('lib/skillwright.lock'))
    expect([Object.keys(lock.skills), lock.specialists]).toEqual([['stain'], {}])
  })

  it.each([
    [
      'skillwright.json lists it for the main agent',
      { 'lib/skillwright.json': jsonText({ mainAgentSkills: ['count'] }) },
    ],
    ['it also belongs to "other"', { 'other.zip': specialistZip({ id: 'other', skills: { count: 'Count.\n' } }) }],
    ['it is used by "other"', { 'other.zip': specialistZip({ id: 'other', named: ['count'] }) }],
  ])('is refused whole for a protected Skill: %s', async (reason, files) => {
    const { box, library, specialist } = await libraryWithFirst(files)
    if (box.exists('other.zip')) await importPackages({ path: box.path('other.zip'), library })
    const before = contentOf(library)
    expect(previewRemoval(specialist).skills.map(({ keptBecause }) => keptBecause)).toEqual([
      expect.stringContaining(reason),
      null,
    ])
    expect((await remove({ ...specialist, skills: ['count', 'stain'] })).refused.message).toContain(reason)
    expect(contentOf(library)).toEqual(before)
  })

  it.each(['own', 'diffdock'])('moves the bundled Skill %s, which was not chosen, into the library', async (name) => {
    const { box, library } = await libraryWithFirst()
    box.write({
      'lib/mine/manifest.json': manifestText({ id: 'mine' }),
      'lib/mine/specialist.json': profileText({ skill_ids: [name] }),
      [`lib/mine/skills/${name}/SKILL.md`]: skillText(name),
    })
    await remove({ path: box.path('lib/mine'), library })
    expect([box.exists('lib/mine'), box.text(`lib/skills/${name}/SKILL.md`)]).toEqual([false, skillText(name)])
  })

  it('is refused once a Skill has changed since the preview', async () => {
    const { box, specialist } = await libraryWithFirst()
    const { revision } = previewRemoval(specialist)
    box.write({ 'lib/skills/count/notes.md': 'Mine.' })
    const { refused } = await removeSpecialist({ ...specialist, skills: ['count'], expect: revision })
    expect([refused.cause, box.exists('lib/skills/count/notes.md')]).toEqual(['stale', true])
  })
})
