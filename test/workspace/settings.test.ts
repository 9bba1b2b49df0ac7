import { expect, it } from 'vitest'
import { setTargets, turnOffRule } from '../../server/src/workspace/edit-settings'
import { check, checkBox } from '../support/check'
import { frontmatter, jsonText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const CODE = 'skill/name-differs-from-folder'
const SKILLS = { 'a/plates/SKILL.md': skillText('count'), 'b/graphs/SKILL.md': skillText('plot') }
const withSettings = (value, more = {}) => check({ ...SKILLS, 'skillwright.json': jsonText(value), ...more })

it.each([
  [{ rules: { [CODE]: 'off' } }, []],
  [{ rules: { [CODE]: 'error' }, overrides: [{ paths: ['b/'], rules: { [CODE]: 'off' } }] }, [`error ${CODE} «count»`]],
  [{ overrides: [{ paths: ['.'], rules: { [CODE]: 'off' } }] }, []],
  [{ exclude: ['./a'] }, [`warning ${CODE} «plot»`]],
  [{ targets: ['codex'], overrides: [{ paths: ['**/graphs'], targets: ['spec'] }] }, [`error ${CODE} «plot»`]],
  [{ rules: { [CODE]: 'off' }, builtIns: { skills: ['plot'] } }, ['warning skill/name-built-in «plot»']],
])('follows %j', (value, faults) => expect(withSettings(value).faults).toEqual(faults))

it.each(['hint', 'info'])('takes %s for the level of a hint', (level) => {
  const { diagnostics } = withSettings({ rules: { [CODE]: level } })
  expect(diagnostics.filter(({ code }) => code === CODE).map(({ severity }) => severity)).toEqual(['info', 'info'])
})

it('goes by the nearest file alone', () => {
  expect(withSettings({ rules: { [CODE]: 'off' } }, { 'b/skillwright.json': '{}' }).faults).toEqual([
    `warning ${CODE} «plot»`,
  ])
})

it('reports a faulty file as an error, and ignores it', () => {
  expect(withSettings({ rules: { [CODE]: 'quiet' } }).faults).toEqual([
    `warning ${CODE} «count»`,
    `warning ${CODE} «plot»`,
    'error json/invalid-value «"quiet"»',
  ])
})

it('changes no verdict by silencing', () => {
  const files = {
    'skillwright.json': jsonText({ rules: { 'skill/yaml-syntax': 'off' } }),
    'count/SKILL.md': frontmatter('name: count\ndescription: a: b'),
  }
  expect(check(files)).toMatchObject({ faults: [], installs: [null] })
})

it('silences the named rule on the next line only', () => {
  const body =
    '<!-- skillwright-disable-next-line path/missing, path/outside -->\nSee `scripts/a.py`.\nSee `scripts/b.py`.\n'
  const text = frontmatter(`# skillwright-disable-next-line ${CODE}\nname: count\ndescription: Counts.`, body)
  expect(check({ 'plates/SKILL.md': text }).faults).toEqual(['warning path/missing «scripts/b.py»'])
})

it("edits the settings and keeps the rest of the user's file", () => {
  const before = '\uFEFF{\r\n\t"exclude": [ "drafts/" ]\r\n}\r\n'
  const box = sandbox({ 'skillwright.json': before })
  turnOffRule(box.path('skillwright.json'), CODE, box.path('a/plates'))
  setTargets(box.path('skillwright.json'), ['spec'], { kind: 'skill', path: box.path('a/plates') })
  const after = box.text('skillwright.json')
  expect(after.startsWith(before.slice(0, -5))).toBe(true)
  expect(after).not.toMatch(/[^\r]\n/)
  expect(JSON.parse(after.slice(1)).overrides).toEqual([
    { paths: ['/a/plates'], rules: { [CODE]: 'off' }, targets: ['spec'] },
  ])
})

it('refuses to edit a file that it cannot read', () => {
  const box = sandbox({ 'skillwright.json': '{ "rules": ' })
  expect(() => turnOffRule(box.path('skillwright.json'), CODE)).toThrow(/Mend it first/)
  expect(box.text('skillwright.json')).toBe('{ "rules": ')
})

it.each([['check'], ['package', '.'], ['install', '.', '--host', 'codex', '--dry-run']])(
  'is named by %s where it excludes everything',
  (...command) => {
    const { stdout, stderr } = sandbox({ ...SKILLS, 'skillwright.json': jsonText({ exclude: ['a', 'b'] }) }).run(
      ...command,
    )
    expect(stdout + stderr).toContain('"exclude" in skillwright.json leaves out')
  },
)

it.each([
  ['skillwright.json.txt', 'skillwright.json'],
  ['.skillwright.json', 'skillwright.json'],
  ['lab/count/skillwright.jsonc', 'lab/count/skillwright.json'],
  ['lab/skillignore.txt', 'lab/.skillignore'],
  ['lab/count/data/skillignore', 'lab/count/data/.skillignore'],
])('says once that %s is not read, and offers its right name', (file, meant) => {
  const box = sandbox({ 'lab/count/SKILL.md': skillText('count'), [file]: '{}' })
  const action = { kind: 'move', file: box.path(file), to: box.path(meant) }
  expect(checkBox(box).diagnostics).toMatchObject([{ code: 'settings/misnamed', file, fixes: [{ action }] }])
  expect(box.report('package', '.').diagnostics).toMatchObject([{ code: 'settings/misnamed', file }])
})

it.each([
  ['path/mising', true],
  ['skill/dollar-eaten', false],
])('tells whether a comment that names %s has misspelt the code', (code, isSlip) => {
  const body = `<!-- skillwright-disable-next-line ${code} -->\nRead [this](references/x.md).\n`
  const [{ message }] = check({ 'count/SKILL.md': skillText('count') + body }).diagnostics
  expect(message.includes(`names "${code}", but this rule's code is path/missing`)).toBe(isSlip)
})

it.each(['', 'lab/count/'])('packs nothing while a .skillignore.txt lies in "%s"', (folder) => {
  const box = sandbox({ 'lab/count/SKILL.md': skillText('count'), [`${folder}.skillignore.txt`]: '*.csv' })
  const fixes = [{ action: { to: box.path(`${folder}.skillignore`) } }]
  expect(checkBox(box).diagnostics).toMatchObject([{ code: 'files/ignore-unreadable', fixes }])
  expect(box.report('package', 'lab/count')).toMatchObject({ status: 1, archives: [] })
  expect(checkBox(box.write({ [`${folder}.skillignore`]: '' })).faults).toEqual(['error files/ignore-unreadable'])
})
