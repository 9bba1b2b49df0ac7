import { describe, expect, it } from 'vitest'
import { check, checkBox, fixed } from '../support/check'
import { diskCanHold } from '../support/disk'
import { BODY, DESCRIPTION, frontmatter, manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const TARGETS = ['marketplace']
const ABOUT = `description: ${DESCRIPTION}`
const SOUND = `name: count\n${ABOUT}\nlicense: MIT`
const under = (folder: string, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]))
const skill = (block = SOUND, others = {}) => under('count', { 'SKILL.md': frontmatter(block), ...others })

describe('a Skill', () => {
  it('goes by Git alone where both ignore files name a secret', () => {
    const above = { '.git/HEAD': '', '.gitignore': '.env', '.skillignore': '.env' }
    expect(check({ ...above, ...skill(SOUND, { '.env': 'DB_PASSWORD=plover-Quartz-81' }) }, TARGETS).faults).toEqual([])
  })

  it.each([
    [{ '.git/HEAD': '' }, ['error marketplace/path']],
    [{ '.env': 'DB_PASSWORD=plover-Quartz-81', '.gitignore': '.env' }, []],
    [{ '.gitignore': 'data/', '.skillignore': '!data/', 'data/a.csv': 'a' }, ['warning marketplace/not-committed']],
  ])('is judged by what a commit of it would hold (%#)', (files, faults) => {
    expect(check(skill(SOUND, files), TARGETS).faults).toEqual(faults)
  })

  it('is not promised a place where its licence needs an exception', () => {
    const box = sandbox({ ...skill(), 'streak/SKILL.md': skillText('streak') })
    const said = (path) => box.run('check', path, '--target', 'marketplace').stdout
    expect(said('.')).toContain("both Skills. 1 of those needs a maintainer's exception first.")
    expect(said('count')).not.toContain('exception')
  })

  it.each([
    [SOUND, []],
    [`name: count\n${ABOUT}\nmetadata:\n  license: Apache-2.0\nauthor: 7`, []],
    [`name: count\ndescription: no\nlicense: "MIT"`, []],
    [`name: 007\n${ABOUT}\nlicense: MIT`, ['error marketplace/field-value «007»']],
    [`name: count\ndescription: [a, b]\nlicense: MIT`, ['error marketplace/field-value «[a, b]»']],
    [`name: count\n${ABOUT}\nlicense: 2.0`, ['error marketplace/field-value «2.0»']],
    [`name: count\n${ABOUT}\nlicense:`, ['error marketplace/field-value «license:»']],
    [`${SOUND}\nauthor: ${'x'.repeat(501)}`, [`error marketplace/field-value «${'x'.repeat(501)}»`]],
    [`name: count\n${ABOUT}`, ['warning marketplace/licence «---»']],
    [`name: count\n${ABOUT}\nlicense: GPL-3.0`, ['warning marketplace/licence «GPL-3.0»']],
    [`Name: count\n${ABOUT}\nlicense: MIT`, ['error skill/field-unknown «Name»']],
    [`name: count\nlicense: MIT\ndescription: "One\ntwo."`, ['error marketplace/yaml «"One\ntwo."»']],
    [`name: count\nlicense: MIT\ndescription: Use when: ever`, [expect.stringContaining('error skill/yaml-syntax')]],
  ])('with %j', (block, faults) => {
    expect(check(skill(block), TARGETS).faults).toEqual(faults)
  })

  it.each([
    `name: os-count\n${ABOUT}\nlicense: MIT`,
    `name: ${'a'.repeat(65)}\n${ABOUT}\nlicense: MIT`,
    `name: boltz\n${ABOUT}\nlicense: MIT`,
    `${SOUND}\nplates: !!int 3`,
  ])('is taken and then not installed with %j', (block) => {
    const errors = check(skill(block), TARGETS).diagnostics.filter(({ severity }) => severity === 'error')
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/will take this Skill, but Open-Science will not install/),
    ])
  })

  it('needs a closing line of exactly three hyphens', () => {
    expect(check({ 'count/SKILL.md': `---\n${SOUND}\n--- \n${BODY}` }, TARGETS).faults).toEqual([
      'error skill/fence «--- »',
    ])
  })

  it('is mended by the fixes', () => {
    const box = fixed(skill('name: count\ndescription: 2024\nlicense: Apache License, Version 2.0'), {
      unsafe: true,
      targets: TARGETS,
    })
    expect(box.text('count/SKILL.md')).toBe(frontmatter('name: count\ndescription: "2024"\nlicense: Apache-2.0'))
  })

  it.each(
    [
      [{ 'scripts/aux.py': '' }],
      [{ 'lpt0.txt': '' }],
      [{ 'a/b/c/d/e/f/g/h/deep.txt': '' }],
      [{ 'cafe\u0301.txt': '' }],
      [{ 'a.txt': '', 'A.txt': '' }],
      [{ '.source.json': '{}' }],
      [{ 'demo/Skill.md': 'x' }],
      [{ 'demo/SKILL.md': 'x', '.skillignore': 'demo/' }],
    ].filter(([files]) => diskCanHold(files)),
  )('is refused once for %j', (files) => {
    expect(check(skill(SOUND, files), TARGETS).faults).toEqual(['error marketplace/path'])
  })

  it('is not judged by what Git ignores, nor where the marketplace is no target', () => {
    expect(
      check(skill(SOUND, { 'demo/SKILL.md': 'x', '.gitignore': 'demo/', 'a/b/c/d/e/f/g/ok.txt': '' }), TARGETS).faults,
    ).toEqual([])
    expect(check(skill('name: count\ndescription: 2024')).faults).toEqual([])
  })

  it('may have 4 MiB of SKILL.md', () => {
    const document = { before: frontmatter(SOUND), repeat: `${'word '.repeat(200)}\n\n`, times: 4300 }
    expect(check({ 'count/SKILL.md': document }, TARGETS).faults).toContain('error marketplace/skill-too-large')
  })
})

describe('a Specialist', () => {
  const specialist = (others = {}) =>
    under('lab', {
      'manifest.json': manifestText(),
      'specialist.json': profileText({ skill_ids: ['count'] }),
      'skills/count/SKILL.md': skillText(),
      ...others,
    })
  const errorsOf = (files) =>
    check(files, TARGETS).diagnostics.flatMap(({ severity, code }) => (severity === 'error' ? code : []))

  it('is judged as a whole, and its Skills need no licence', () => {
    const box = sandbox(specialist())
    expect(checkBox(box, TARGETS).faults).toEqual([])
    expect(box.run('check', '--target', 'marketplace').stdout).toContain('The marketplace will take the Specialist.')
  })

  it.each(
    [
      ['marketplace/specialist-json', { 'manifest.json': manifestText({ id: 'lab-' }) }],
      ['marketplace/specialist-json', { 'manifest.json': manifestText({ version: '1.0.0-rc.01' }) }],
      ['marketplace/specialist-json', { 'manifest.json': `\uFEFF${manifestText()}` }],
      [
        'marketplace/specialist-json',
        { 'specialist.json': profileText({ skill_ids: ['count'], connector_ids: ['My_Lab'] }) },
      ],
      ['marketplace/skill-not-bundled', { 'specialist.json': profileText({ skill_ids: ['count', 'boltz'] }) }],
      ['marketplace/forbidden-text', { 'skills/count/notes.txt': 'See https://d1.cloudfront.net/a' }],
      ['marketplace/forbidden-text', { 'skills/count/notes.txt': 'arn:aws:iam::123456789012:role/reader' }],
      ['marketplace/specialist-too-large', { 'skills/count/big.txt': { repeat: 'x', times: 10 * 2 ** 20 + 1 } }],
      ['marketplace/specialist-too-large', { 'skills/count/data/*.txt': { copies: 1000 } }],
      ['marketplace/link', { 'skills/count/again.md': { linkTo: 'SKILL.md' } }],
      ['skill/name-differs-from-folder', { 'skills/count/SKILL.md': skillText('recount') }],
    ].filter(([, files]) => diskCanHold(files)),
  )('gets %s (%#)', (code, files) => {
    expect(errorsOf(specialist(files))).toEqual([code])
  })

  it('is judged by what a submission would hold', () => {
    const ignored = { '.skillignore': 'raw/', 'raw/big.txt': { repeat: 'x', times: 10 * 2 ** 20 + 1 } }
    expect(errorsOf(specialist({ ...ignored, 'notes.txt': 'https://s3.amazonaws.com/bucket/a' }))).toEqual([])
  })
})
