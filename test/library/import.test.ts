import { describe, expect, it } from 'vitest'
import { importPackages, previewImport } from '../../server/src/library/import'
import { FAKE_TOKEN, jsonText, skillText } from '../support/samples'
import { type Files, sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'
import { DECIDED, FIRST, contentOf, libraryWithFirst, specialistZip } from './samples'

const COUNT = 'lib/skills/count/SKILL.md'
const MANIFEST = 'lib/specialists/microbiologist/manifest.json'
const dispositions = ({ skills }) => Object.fromEntries(skills.map((skill) => [skill.name, skill.disposition]))

describe('a preview against a library', () => {
  it('gives each Skill its disposition, and a conflict its files and users', async () => {
    const { update } = await libraryWithFirst()
    const plan = await previewImport(update)
    expect(dispositions(plan)).toEqual({ count: 'conflict', plate: 'install', stain: 'reuse' })
    expect(plan.skills[0]).toMatchObject({
      usedBy: ['microbiologist'],
      differences: [{ path: 'SKILL.md', change: 'changed' }],
    })
    expect(plan.specialist).toMatchObject({ version: '1.1.0', installed: { version: '1.0.0', edited: false } })
    const decided = await previewImport({ ...update, ...DECIDED })
    expect([dispositions(decided).count, decided.revision]).toEqual(['replace', plan.revision])
  })

  it('tells namesakes apart by their folders', async () => {
    const box = sandbox({
      'in/a/count/SKILL.md': skillText('count'),
      'in/b/count/SKILL.md': skillText('count', 'Two.'),
    })
    const { skills } = await previewImport({ path: box.path('in'), library: box.path('lib') })
    expect(skills[1].reason).toBe('The Skill in b/count has the same name as the one in a/count.')
  })

  it('says that the Specialist was edited since its import', async () => {
    const { box, update } = await libraryWithFirst()
    box.write({ 'lib/specialists/microbiologist/README.txt': 'Mine.' })
    expect((await previewImport(update)).specialist.installed.edited).toBe(true)
  })

  it('takes a version that an export set for no edit, and one that was typed for an edit', async () => {
    const { box, update, specialist } = await libraryWithFirst()
    const isEdited = async () => (await previewImport(update)).specialist.installed.edited
    box.run('export', specialist.path, '--library', 'lib', '--set-version', '1.0.1')
    expect([box.text(MANIFEST), await isEdited()]).toEqual([expect.stringContaining('1.0.1'), false])
    box.write({ [MANIFEST]: box.text(MANIFEST).replace('1.0.1', '1.0.2') })
    expect(await isEdited()).toBe(true)
  })

  it.each([
    [['codex'], [expect.stringContaining('goes by the rules of Open-Science')]],
    [['codex', 'open-science'], []],
  ])('says whose rules it goes by, where the hosts are %j', async (targets, warnings) => {
    const box = sandbox({ 'in/count/SKILL.md': skillText(), 'lib/skillwright.json': jsonText({ targets }) })
    expect((await previewImport({ path: box.path('in'), library: box.path('lib') })).warnings).toEqual(warnings)
  })
})

describe('an import', () => {
  it.each([{}, { overwrite: true }, { choices: DECIDED.choices }])(
    'has no default: %j is not enough',
    async (given) => {
      const { library, update } = await libraryWithFirst()
      const before = contentOf(library)
      expect((await importPackages({ ...update, ...given })).refused.cause).toBe('undecided')
      expect(contentOf(library)).toEqual(before)
    },
  )

  it('keeps what it replaces in a folder that Git ignores, and says where', async () => {
    const { box } = await libraryWithFirst()
    const { stdout } = box.run('import', 'second.zip', '--into', 'lib', '--choose', 'count=incoming', '--overwrite')
    const [backup] = /lib\/\.skillwright\/backups\/[\w-]+/.exec(stdout)
    expect(box.text(`${backup}/skills/count/SKILL.md`)).toBe(skillText('count', 'Count.\n'))
    expect(box.text(COUNT)).toBe(skillText('count', 'Count twice.\n'))
    expect(box.text('lib/.skillwright/.gitignore')).toBe('*\n')
  })

  it('keeps the installed Skill where that is chosen', async () => {
    const { box, update } = await libraryWithFirst()
    await importPackages({ ...update, overwrite: true, choices: { count: 'installed' } })
    expect(box.text(COUNT)).toBe(skillText('count', 'Count.\n'))
    expect(box.exists('lib/skills/plate/SKILL.md')).toBe(true)
  })

  it.each(['1.0.0', '0.9.0', '1.0.0-beta'])('refuses changed content as version %s', async (version) => {
    const { update } = await libraryWithFirst({ 'second.zip': specialistZip({ version, prompt: 'Other.' }) })
    expect((await importPackages({ ...update, ...DECIDED })).refused.message).toContain('is not higher')
  })

  it('names the setting that hides an installed Skill', () => {
    const box = sandbox({
      'a/SKILL.md': skillText('a'),
      'lib/skills/a/SKILL.md': skillText('a'),
      'lib/skillwright.json': '{ "exclude": ["skills/"] }',
    })
    expect(box.run('import', 'a', '--into', 'lib').stdout).toContain('"exclude" in skillwright.json hides it')
  })

  it('takes the good Skills of a partial bundle, and exits with 1', () => {
    const box = sandbox({ 'b.zip': rawZip({ 'a/SKILL.md': skillText('a'), 'b/SKILL.md': 'No frontmatter.' }) })
    const { status, stdout } = box.run('import', 'b.zip', '--into', 'lib')
    expect([status, stdout]).toEqual([1, expect.stringContaining('frontmatter')])
    expect([box.exists('lib/skills/a/SKILL.md'), box.exists('lib/skills/b')]).toEqual([true, false])
  })
})

describe('a revision', () => {
  const edit = skillText('count', 'Mine.\n')

  it.each([
    ['the archive', { 'second.zip': specialistZip({ version: '2.0.0' }) }],
    ['a Skill in conflict', { [COUNT]: edit }],
    ['a reused Skill', { 'lib/skills/stain/notes.md': 'Mine.' }],
    ['the place of a new Skill', { 'lib/skills/plate/SKILL.md': skillText('plate') }],
    ['the Specialist', { 'lib/specialists/microbiologist/README.txt': 'Mine.' }],
  ])('goes stale with a change to %s', async (_, files) => {
    const { box, library, update } = await libraryWithFirst()
    const { revision } = await previewImport(update)
    const before = contentOf(box.write(files).path('lib'))
    expect((await importPackages({ ...update, ...DECIDED, expect: revision })).refused.cause).toBe('stale')
    expect(contentOf(library)).toEqual(before)
  })

  it('goes stale with an unsaved edit', async () => {
    const { box, update } = await libraryWithFirst()
    const { revision } = await previewImport(update)
    const buffers = [[box.path(COUNT), edit]]
    const { refused } = await importPackages({ ...update, ...DECIDED, expect: revision }, { buffers })
    expect(refused.cause).toBe('stale')
  })

  it('outlasts a change elsewhere, and an unknown one is refused', async () => {
    const { box, update } = await libraryWithFirst()
    const { revision } = await previewImport(update)
    box.write({ 'lib/skills/other/SKILL.md': skillText('other') })
    expect((await importPackages({ ...update, ...DECIDED, expect: 'abc' })).refused.message).toContain('Preview again')
    expect((await importPackages({ ...update, ...DECIDED, expect: revision })).refused).toBeNull()
  })
})

it('tells of no numbered name, since a library gives none', () => {
  const box = sandbox({
    'in/diffdock/SKILL.md': skillText('diffdock'),
    'in/a/count/SKILL.md': skillText('count'),
    'in/b/count/SKILL.md': skillText('count', 'Two.'),
  })
  const { stdout } = box.run('import', 'in', '--into', 'lib')
  expect(stdout).toMatch(/left out +count: .*same name[^]*diffdock: It is built in, so the library keeps no copy/)
  expect(stdout).not.toMatch(/(diffdock|count)-2/)
  expect(Object.keys(contentOf(box.path('lib/skills')))).toEqual(['count', 'count/SKILL.md'])
})

describe('a folder with two copies of a Skill', () => {
  const twice = (name: string, text: string) => ({
    [`in/.agents/skills/count/${name}`]: text,
    [`in/.claude/skills/count/${name}`]: text,
  })
  const imported = (files: Files) => sandbox(files).report('import', 'in', '--into', 'lib')

  it('imports one and reuses it, as an archive of them does', () => {
    expect(imported(twice('SKILL.md', skillText()))).toMatchObject({
      status: 0,
      packages: [{ disposition: 'install' }, { disposition: 'reuse' }],
    })
  })

  it('keeps both out where they hold a secret', () => {
    expect(imported({ ...twice('SKILL.md', skillText()), ...twice('notes.txt', FAKE_TOKEN) })).toMatchObject({
      status: 1,
      packages: [{ disposition: null }, { disposition: null }],
      written: [],
    })
  })
})

it('says what it reads when it is given another kind of file, and takes a ZIP under any name', () => {
  const box = sandbox({ 'c.yaml': 'mcpServers: {}\n', 'page.zip': '<html>', download: FIRST })
  const run = (file: string) => box.run('import', file, '--into', 'lib')
  expect(run('c.yaml')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/\.zip or \.skill.*\.json or \.toml/),
  })
  expect(run('c.yaml').stdout).not.toContain('Download')
  expect(run('page.zip').stdout).toContain('Download it again')
  expect(run('download').status).toBe(0)
})
