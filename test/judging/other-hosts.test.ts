import { expect, it } from 'vitest'
import { preview } from '../../server/src/shipping/preview'
import { FAKE_TOKEN, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const DEEP = 'lab-main/plugins/plates/skills/count'
const MANY = Object.fromEntries(
  Array.from({ length: 300 }, (_, index) => [`skills/s${index + 100}/SKILL.md`, skillText(`s${index + 100}`)]),
)

const zipped = (files) => sandbox({ 'in.zip': rawZip(files), 'project/.keep': '' })
const install = (box, host = 'codex') => box.run('install', 'in.zip', '--host', host, '--project', 'project')
const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code).sort()

it.each([[['codex']], [['codex', 'open-science']]])(
  'checks a Skill that is too deep for the app, for %j',
  (targets) => {
    const box = zipped({ [`${DEEP}/SKILL.md`]: 'Count.\n', [`${DEEP}/notes.txt`]: FAKE_TOKEN })
    const report = box.report('preview', 'in.zip', '--target', ...targets)
    expect(codesOf(report)).toEqual(expect.arrayContaining(['files/secret', 'skill/frontmatter-missing']))
    expect(report.summary).toContain('Codex will not take the Skill')
    expect(report.packages).toMatchObject([{ outcome: 'refused' }])
  },
)

it('reports nothing inside such a Skill where only the app is chosen', () => {
  const report = zipped({ [`${DEEP}/SKILL.md`]: 'Count.\n' }).report('preview', 'in.zip')
  expect(codesOf(report)).toEqual(['archive/out-of-reach'])
})

it('installs such a Skill whole, under its own name', () => {
  const box = zipped({ [`${DEEP}-v2/SKILL.md`]: skillText('count'), [`${DEEP}-v2/data/a.csv`]: 'a' })
  expect(install(box, 'claude-code').status).toBe(0)
  expect(box.text('project/.claude/skills/count/data/a.csv')).toBe('a')
})

it.each([
  ['a file under too many folders', { 'count/SKILL.md': skillText(), 'count/1/2/3/4/5/6/7/8/a.csv': 'a' }],
  ['names that start with "./"', { './count/SKILL.md': skillText() }],
])('never calls clean, or installs, what it did not unpack: %s', (_, files) => {
  const box = zipped(files)
  expect(box.report('preview', 'in.zip', '--target', 'codex')).toMatchObject({
    status: 1,
    diagnostics: [{ code: 'check/limit', message: expect.stringContaining('Unpack the archive') }],
  })
  expect([install(box).status, box.exists('project/.agents/skills/count')]).toEqual([1, false])
})

it("holds no other host to the app's 256 Skills", () => {
  const box = zipped({ ...MANY, 'skills/s399/SKILL.md': 'Count.\n' }).write(MANY)
  const summaryOf = (path) => box.report('preview', path, '--target', 'codex').summary
  expect(summaryOf('skills')).toBe('Codex will take all 300 Skills.')
  expect(summaryOf('in.zip')).toBe('Codex will take only 299 of 300 Skills as they are.')
  install(box)
  expect([398, 399].map((number) => box.exists(`project/.agents/skills/s${number}`))).toEqual([true, false])
})

it('imports all of a large folder, and says once why an archive of it loses some', () => {
  const box = zipped(MANY).write(MANY)
  expect(box.run('import', 'skills', '--into', 'whole')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Imported 300 packages'),
  })
  const { stdout } = box.run('import', 'in.zip', '--into', 'part')
  expect(stdout.match(/left out/g)).toHaveLength(1)
  expect(stdout).toContain('and 43 more with the same kind of fault')
})

it('lets no secret beside the Skills stop their import or install, and still warns against sharing it', () => {
  const box = zipped({ 'lab/count/SKILL.md': skillText(), 'lab/.env': `TOKEN=${FAKE_TOKEN}\n` })
  expect(box.report('preview', 'in.zip').summary).toContain('But it should not be shared until 1 fault is mended.')
  expect([box.run('import', 'in.zip', '--into', 'lib').status, install(box).status]).toEqual([0, 0])
})

it('tells whoever inspects a damaged archive', () => {
  const box = zipped({ 'count/SKILL.md': skillText(), 'count/run.py': { data: 'print(1)', checksum: 1 } })
  expect(box.run('inspect', 'in.zip').stdout).toContain('what was read of "count/run.py" may not be what was packed')
})

const SKILL = { 'count/SKILL.md': skillText() }

it.each([
  ['archive/unreadable', Buffer.from('Not found')],
  ['archive/unreadable', rawZip(SKILL).subarray(0, 60)],
  ['archive/no-skill', rawZip({ 'notes.txt': 'Notes' })],
  ['archive/false-header', rawZip({ ...SKILL, 'count/a.csv': { data: 'a', checksum: 1 } })],
  ['archive/unreadable-entry', rawZip({ ...SKILL, 'count/a.csv': { data: 'a', method: 12 } })],
  ['archive/unsafe-path', rawZip({ ...SKILL, 'count/../a.csv': 'a' })],
  ['archive/repeated-path', rawZip({ ...SKILL, 'count/a': 'a', 'count/a/b': 'b' })],
])('names Open-Science in %s only where it is a target', (code, bytes) => {
  const box = sandbox({ 'in.zip': bytes })
  const shown = (...targets: string[]) => box.run('preview', 'in.zip', '--target', ...targets).stdout
  expect(shown('codex')).toContain(code)
  expect(shown('codex')).not.toContain('Open-Science')
  expect(shown('codex', 'open-science')).toMatch(new RegExp(`${code}\\n.*Open-Science`))
})

it.each([200, 201])("measures %i files against Claude's limit, as its rule counts them", (count) => {
  const data = Object.fromEntries(Array.from({ length: count - 2 }, (_, index) => [`count/${index}.csv`, 'a']))
  const box = zipped({ ...SKILL, ...data, 'count/.hidden': '' })
  box.write({ ...SKILL, ...data, 'count/last.csv': 'a', 'count/.hidden': '' })
  for (const path of ['in.zip', 'count']) {
    const report = box.report('preview', path, '--target', 'claude-upload')
    expect(report.budgets).toContainEqual(
      expect.objectContaining({ name: 'claude-upload-files', used: count, limit: 200 }),
    )
    expect(codesOf(report).includes('budget/host-file-count')).toBe(count > 200)
  }
  expect(box.run('preview', 'count', '--target', 'claude-upload').stdout).toContain(`${count} of 200`)
})

it("counts each file of an archive's hidden folder against Claude's limit", () => {
  const history = Object.fromEntries(Array.from({ length: 250 }, (_, index) => [`count/.git/objects/${index}`, 'a']))
  const box = zipped({ ...SKILL, ...history }).write({ ...SKILL, ...history })
  const reportOf = (path: string) => box.report('preview', path, '--target', 'claude-upload')
  const meter = (used: number) => expect.arrayContaining([expect.objectContaining({ limit: 200, used })])
  expect(reportOf('in.zip')).toMatchObject({
    status: 1,
    budgets: meter(251),
    diagnostics: [{ code: 'budget/host-file-count', message: expect.stringMatching(/251 files.*without "\.git"/) }],
  })
  expect(reportOf('count')).toMatchObject({ status: 0, budgets: meter(1) })
})

it("counts the size of a hidden folder against Claude's limit, in that limit's unit", () => {
  const box = zipped({ ...SKILL, 'count/.git/pack': Buffer.alloc(30_000_000) })
  expect(box.report('preview', 'in.zip', '--target', 'claude-upload')).toMatchObject({
    status: 1,
    diagnostics: [
      {
        code: 'budget/skill-size',
        message: expect.stringMatching(/is 30\.1 MB.*under 30 MB there\. Most of that is hidden files/),
      },
    ],
  })
})

it('gives a row its name in Open-Science only where that is a target', async () => {
  const box = sandbox({ 'diffdock/SKILL.md': skillText('diffdock') })
  const nameFor = async (...targets) => (await preview(box.path('diffdock'), { targets })).candidates[0].installsAs
  expect([await nameFor('codex'), await nameFor('codex', 'open-science')]).toEqual([null, 'diffdock-2'])
})

it('says when a mistyped host keeps the settings beside an archive from being used', () => {
  const box = zipped(SKILL).write({ ...SKILL, 'skillwright.json': '{ "targets": ["claud"] }' })
  const { status, diagnostics } = box.report('preview', 'in.zip')
  expect([status, diagnostics]).toEqual([1, box.report('preview', 'count').diagnostics])
  expect(box.run('import', 'in.zip', '--into', 'project').stdout).not.toContain('skillwright.json:')
})
