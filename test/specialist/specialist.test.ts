import { randomBytes } from 'node:crypto'
import { Ajv } from 'ajv'
import { describe, expect, it } from 'vitest'
import manifestSchema from '../../schemas/manifest.schema.json'
import profileSchema from '../../schemas/specialist.schema.json'
import { builtInsWith } from '../../server/src/core/built-ins'
import { EMPTY_CATALOG } from '../../server/src/core/package'
import { treeOf } from '../../server/src/files/file-tree'
import { MemoryFile } from '../../server/src/files/tree-file'
import { specialistArchiveName } from '../../server/src/specialist/archive-name'
import { loadSpecialist } from '../../server/src/judging/judge-folder'
import { readSpecialist } from '../../server/src/specialist/specialist'
import { previewOf } from '../support/archives'
import { check, checkBox, fixed } from '../support/check'
import { manifestText, profileText, skillText, templateText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const own = (profile = {}, others = {}) => ({
  'manifest.json': manifestText(),
  'specialist.json': profileText(profile),
  ...others,
})
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([path, v]) => [`${folder}/${path}`, v]))
const specialist = (profile = {}, others = {}) => under('m', own(profile, others))
const inMemory = (files, root = '/a.zip!') =>
  treeOf(
    root,
    Object.entries(files).map(([path, text]) => [path, new MemoryFile(text)]),
  )
const checkTree = (tree, catalog = EMPTY_CATALOG) =>
  loadSpecialist({ ...tree, onDisk: true }).check({ targets: ['open-science'], builtIns: builtInsWith(), catalog })

it.each([manifestSchema, profileSchema])('$title compiles in a strict ajv, and takes its own examples', (schema) => {
  const fields = Object.entries(schema.properties).map(([key, field]) => [key, field.examples?.[0] ?? field.const])
  expect(new Ajv({ strict: true }).validate(schema, Object.fromEntries(fields))).toBe(true)
})

describe('fields', () => {
  it.each([
    [' Ab ', true],
    [`${'a'.repeat(80)} `, true],
    ['Müller_2-x', true],
    ['a'.repeat(81), false],
    [' A ', false],
    [' REVIEWER ', false],
    ['Mu\u0308ller', false],
    ['٣ plates', false],
    [7, false],
  ])('the name %j installs: %s', (name, installs) => {
    const result = check(specialist({ name }))
    expect(result.installs).toEqual([installs ? 'microbiologist' : null])
    expect(result.faults).toHaveLength(installs ? 0 : 1)
  })

  it.each([
    ['1.10', '1.10.0'],
    ['"v2.0.1"', '2.0.1'],
    ['"3"', '3.0.0'],
  ])('completes the version %s as written', (written, version) => {
    const box = fixed(specialist({}, { 'manifest.json': manifestText().replace('"1.0.0"', written) }))
    expect(box.text('m/manifest.json')).toBe(manifestText({ version }))
  })

  it('says where a key belongs', () => {
    const { diagnostics } = check(
      specialist({ id: 'x', iconKey: 'y' }, { 'manifest.json': manifestText({ name: 'x' }) }),
    )
    expect(diagnostics.map(({ message }) => message.split('. With')[0])).toEqual([
      '"name" belongs in specialist.json',
      '"id" belongs in manifest.json',
      '"iconKey" is for each user to set in the app',
    ])
  })

  it('creates a missing manifest', () => {
    expect(checkBox(fixed({ 'm/specialist.json': profileText() }, { unsafe: true }))).toMatchObject({
      installs: ['microbiologist'],
      faults: [],
    })
  })
})

describe('across files', () => {
  it('lists a folder without SKILL.md as dropped, and reports it once', () => {
    const { packages, faults } = check(specialist({ skill_ids: ['count'] }, { 'skills/count/notes.md': 'x' }))
    expect(packages.map(({ outcome }) => outcome)).toEqual(['imports', 'dropped'])
    expect(faults).toEqual(['error specialist/skill-document-missing'])
  })

  it('resolves names in the workspace, but not inside another Specialist', () => {
    const { faults } = check({
      ...specialist({ skill_ids: ['count', 'stain'], connector_ids: ['freezer'] }),
      'count/SKILL.md': skillText(),
      'freezer.json': templateText(),
      ...under('n', own({ name: 'Other' }, { 'manifest.json': manifestText({ id: 'other' }) })),
      'n/skills/stain/SKILL.md': skillText('stain'),
    })
    expect(faults).toEqual(['warning specialist/unknown-skill «"stain"»'])
  })

  it('holds back unknown names while a scan is under way', () => {
    const tree = inMemory(own({ skill_ids: ['count'], connector_ids: ['freezer'] }))
    expect(checkTree(tree).diagnostics).toHaveLength(2)
    expect(checkTree(tree, { ...EMPTY_CATALOG, complete: false }).diagnostics).toEqual([])
  })

  it('lists each unlisted Skill', () => {
    const box = fixed(specialist({}, { 'skills/a/SKILL.md': skillText('a'), 'skills/b/SKILL.md': skillText('b') }))
    expect(JSON.parse(box.text('m/specialist.json')).skill_ids).toEqual(['a', 'b'])
  })

  it('allows a second manifest only under a wrapper folder', async () => {
    const files = own({}, { 'data/manifest.json': '{}' })
    expect(checkTree(inMemory(files)).packages[0].installsAs).toBeNull()
    const wrapped = [...inMemory(files).files].map(([path, file]) => [`m/${path}`, file.read()])
    expect((await previewOf(wrapped)).installs[0]).toBe('microbiologist')
  })

  it.each(['Manifest.json', 'a\\b', 'c:x', 'a//b', 'a/./b'])('is refused for the path %s, with one error', (path) => {
    const { packages, diagnostics } = checkTree(inMemory(own({}, { [path]: 'x' })))
    expect(packages[0].installsAs).toBeNull()
    expect(diagnostics.map(({ code }) => code)).toEqual(['specialist/unsafe-path'])
  })

  it('judges a large folder by what it packs to', () => {
    const three = (bytes) => specialist({}, { 'a.bin': bytes, 'b.bin': bytes, 'c.bin': bytes })
    const size = 17 * 2 ** 20
    expect(check(three(Buffer.alloc(size))).installs).toEqual(['microbiologist'])
    expect(check(three(randomBytes(size))).faults).toEqual(['error specialist/over-budget'])
  }, 60_000)
})

it.each([
  [{}, 'microbiologist'],
  [{ display_name: ' Ｒ&D — 資料! ' }, 'r-d-資料'],
  [{ display_name: '🧬' }, 'microbiologist'],
])('names the archive of %j as the app does', (profile, stem) => {
  expect(specialistArchiveName(readSpecialist(inMemory(own(profile))))).toBe(
    `open-science-specialist-${stem}-v1.0.0.zip`,
  )
})

it('finds a twin that lies behind a submission', () => {
  const folders = ['a/microbiologist/versions/1.0.0/package', 'b', 'c']
  const { diagnostics } = sandbox(Object.assign({}, ...folders.map((folder) => under(folder, own())))).report('check')
  const twins = diagnostics.filter(({ code }) => code === 'specialist/version-taken')
  expect(twins.map(({ file }) => file)).toEqual(['b/manifest.json', 'c/manifest.json'])
})
