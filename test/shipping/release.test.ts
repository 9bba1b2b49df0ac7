import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { DESCRIPTION, frontmatter, jsonText, manifestText, profileText, skillText } from '../support/samples'
import { type Sandbox, sandbox } from '../support/sandbox'

const TWO = { 'lab/count/SKILL.md': skillText('count'), 'lab/plates/SKILL.md': skillText('streak') }
const sumsOf = (box: Sandbox, ...names: string[]) =>
  names
    .map(
      (name) =>
        `${createHash('sha256')
          .update(box.bytes(`out/${name}`))
          .digest('hex')}  ${name}\n`,
    )
    .join('')
const filesIn = (box: Sandbox, archive: string) =>
  box.report('preview', archive, '--files').files.map(({ path }) => path.split('!/')[1])

describe('package --each', () => {
  it('names each archive after its Skill, and lists their checksums', () => {
    const box = sandbox(TWO)
    expect(box.report('package', 'lab', '--each', '-o', 'out')).toMatchObject({
      status: 0,
      checksums: 'out/SHA256SUMS',
    })
    expect(box.text('out/SHA256SUMS')).toBe(sumsOf(box, 'count.zip', 'streak.zip'))
    expect(filesIn(box, 'out/streak.zip')).toEqual(['streak/SKILL.md'])
  })

  it('replaces nothing unasked, and keeps the lines of archives that are still there', () => {
    const box = sandbox(TWO)
    box.run('package', 'lab/plates', '--each', '-o', 'out')
    expect(box.report('package', 'lab/count', '--each', '-o', 'out').error).toMatch(/SHA256SUMS already exists/)
    expect(box.run('package', 'lab/count', '--each', '-o', 'out', '--force')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('also holds "streak.zip" from an earlier run'),
    })
    expect(box.text('out/SHA256SUMS')).toBe(sumsOf(box, 'count.zip', 'streak.zip'))
  })

  it('writes through a link to a list of checksums, and through none to another text', () => {
    const box = sandbox({ ...TWO, 'notes.txt': 'Mine.', 'out/SHA256SUMS': { linkTo: '../notes.txt' } })
    const release = () => box.report('package', 'lab/count', '--each', '-o', 'out', '--force')
    expect(release()).toMatchObject({ status: 1, error: expect.stringContaining('a link to notes.txt') })
    expect([box.text('notes.txt'), box.exists('out/count.zip')]).toEqual(['Mine.', false])
    box.write({ 'notes.txt': '' })
    expect([release().status, release().status]).toEqual([0, 0])
    expect(box.text('notes.txt')).toBe(sumsOf(box, 'count.zip'))
  })

  it('writes nothing if one Skill has an error, or if the output names a file', () => {
    const box = sandbox({ ...TWO, 'lab/bad/SKILL.md': 'No fields.' })
    expect(box.run('package', 'lab', '--each', '-o', 'out').status).toBe(1)
    expect(box.run('package', 'lab/count', '--each', '-o', 'all.zip').status).toBe(2)
    expect(readdirSync(box.root)).toEqual(['lab'])
  })

  it('does not pack the last release where it lies inside the Skill', () => {
    const box = sandbox(TWO)
    for (let run = 0; run < 2; run++) box.run('package', 'lab/count', '--each', '-o', 'lab/count/out', '--force')
    expect(filesIn(box, 'lab/count/out/count.zip')).toEqual(['count/SKILL.md'])
  })

  it('numbers the file of a namesake, and not its folder', () => {
    const box = sandbox({ ...TWO, 'lab/recount/SKILL.md': skillText('count', 'Count twice.\n') })
    expect(box.run('package', 'lab', '--each', '-o', 'out').status).toBe(0)
    expect(filesIn(box, 'out/count-2.zip')).toEqual(['count/SKILL.md'])
  })

  it('is what a host that takes one Skill an archive points to, while --split keeps its names', () => {
    const box = sandbox(TWO)
    expect(box.run('package', 'lab', '--target', 'claude-upload').stdout).toContain('--each')
    expect(box.run('package', 'lab', '--split', '-o', 'out/', '--target', 'claude-upload').stdout).toContain('--each')
    expect(readdirSync(box.path('out'))).toEqual(['lab-1.zip', 'lab-2.zip'])
  })

  it('is not offered in place of a --split that was not given', () => {
    const settings = { targets: ['claude-upload'], rules: { 'archive/host-shape': 'off' } }
    const { status, stdout } = sandbox({ ...TWO, 'lab/skillwright.json': jsonText(settings) }).run('package', 'lab')
    expect([status, stdout.includes('--split')]).toEqual([0, false])
    expect(stdout).toContain('lets 1 error pass, in "lab".')
  })
})

describe('package --each, where Skills are meant for different hosts', () => {
  const meantFor = (target: string, name: string, text = skillText(name)) => ({
    [`lab/${target}/${name}/SKILL.md`]: text,
    [`lab/${target}/skillwright.json`]: jsonText({ targets: [target] }),
  })
  const release = (box: Sandbox) => box.report('package', 'lab', '--each', '-o', 'out')

  it('judges each for its own hosts, as check does, and makes each archive for them', () => {
    const box = sandbox({
      ...meantFor('open-science', 'claude-notes'),
      ...meantFor('claude-upload', 'os-tools'),
      ...meantFor('gemini', 'plot'),
      'lab/claude-upload/os-tools/1/2/3/4/5/6/7/8/9/a.csv': 'a',
    })
    const report = release(box)
    expect(report).toMatchObject({ status: 0, verdict: 'imports', diagnostics: [] })
    expect(report.budgets).toContainEqual(expect.objectContaining({ name: 'folder-depth', used: 1 }))
    expect(box.run('check', 'lab').stdout.replaceAll('\n', ' ')).toContain(report.summary)
    expect(readdirSync(box.path('out'))).toEqual(['SHA256SUMS', 'claude-notes.zip', 'os-tools.zip', 'plot.skill'])
    expect(box.run('preview', 'out/os-tools.zip', '--target', 'claude-upload').stdout).not.toContain('host-shape')
    expect(box.report('package', 'lab').status).toBe(1)
  })

  it("counts a Skill's fault only against its own hosts", () => {
    const box = sandbox({
      ...meantFor('codex', 'count'),
      ...meantFor('claude-upload', 'claude-notes'),
      'lab/claude-upload/claude-notes/notes.md': { linkTo: '../../codex/count/SKILL.md' },
    })
    expect(release(box)).toMatchObject({
      status: 1,
      verdict: 'partial',
      hosts: [
        { target: 'claude-upload', accepts: false },
        { target: 'codex', accepts: true, warnings: 0 },
      ],
    })
  })

  it('judges the one archive of identical Skills for the hosts of both', () => {
    const box = sandbox({ ...meantFor('claude-code', 'Count'), ...meantFor('gemini', 'Count') })
    expect(release(box).hosts.map(({ target }) => target)).toEqual(['claude-code', 'gemini'])
    expect(readdirSync(box.path('out'))).toEqual(['Count.skill', 'SHA256SUMS'])
  })

  it('gives no name in the app to a Skill that does not go there', () => {
    const box = sandbox({
      ...meantFor('codex', 'count'),
      ...meantFor('open-science', 'count', skillText('count', 'Twice.')),
    })
    expect(release(box).summary).toContain('the Skill will import as "count".')
  })
})

it('does not count a Skill in another archive as packed beside the one that uses its file', () => {
  const box = sandbox({
    ...TWO,
    'lab/count/data.csv': 'a',
    'lab/plates/SKILL.md': skillText('streak', 'Read `../count/data.csv`.\n'),
  })
  const messagesOf = (...args: string[]) => box.report(...args).diagnostics.map(({ message }) => message)
  const alone = messagesOf('package', 'lab/plates')
  expect(messagesOf('package', 'lab', '--each', '-o', 'out')).toEqual(alone)
  expect(messagesOf('package', 'lab')).not.toEqual(alone)
})

it('names the bundles of an earlier split that are no longer written', () => {
  const box = sandbox({ ...TWO, 'lab/stain/SKILL.md': skillText('stain') })
  const split = (...paths: string[]) =>
    box.report('package', ...paths, '--split', '-o', 'all.zip', '--force', '--target', 'claude-upload').cautions
  expect(split('lab')).toEqual([])
  expect(split('lab/count', 'lab/stain')).toMatchObject([{ kind: 'earlier-archives', names: ['all-3.zip'] }])
  expect(split('lab/count')).toMatchObject([{ names: ['all-1.zip', 'all-2.zip', 'all-3.zip'] }])
})

it('names the whole bundle of an earlier run once it has to be split', () => {
  const box = sandbox(TWO)
  box.run('package', 'lab')
  expect(box.report('package', 'lab', '--split', '--force').cautions).toEqual([])
  expect(box.report('package', 'lab', '--split', '--target', 'claude-upload').cautions).toMatchObject([
    { kind: 'earlier-archives', names: ['lab.zip'] },
  ])
})

it('skips a stray file among the paths with a note, and refuses one alone', () => {
  const box = sandbox({ ...TWO, 'lab/README.md': 'Ours.' })
  const report = box.report('package', 'lab/README.md', 'lab/count', 'lab/plates')
  expect(report).toMatchObject({ status: 0, leftOut: [{ path: 'lab/README.md' }], archives: [{ path: 'lab.zip' }] })
  expect(box.run('package', 'lab/README.md').status).toBe(1)
})

describe("the repository's licence", () => {
  const REPOSITORY = { '.git/HEAD': '', 'LICENSE.md': 'MIT License\n' }
  const declaring = (name: string, licence: string) => ({
    [`lab/${name}/SKILL.md`]: frontmatter(`name: ${name}\ndescription: ${DESCRIPTION}\nlicense: ${licence}`),
  })

  it('is offered, and packed only when asked for', () => {
    const box = sandbox({ ...REPOSITORY, ...TWO })
    expect(box.run('package', 'lab/count').stdout).toMatch(/"LICENSE\.md".*--add-license/)
    expect(filesIn(box, 'count.zip')).toEqual(['count/SKILL.md'])
    expect(box.report('package', 'lab/count', '--add-license', '--force').cautions).toEqual([])
    expect(filesIn(box, 'count.zip')).toEqual(['count/LICENSE.md', 'count/SKILL.md'])
    expect(readdirSync(box.path('lab/count'))).toEqual(['SKILL.md'])
  })

  it('goes to no Skill that has its own, or that declares another', () => {
    const own = { ...declaring('own', 'MIT'), 'lab/own/COPYING': 'Ours.' }
    const box = sandbox({ ...REPOSITORY, ...own, ...declaring('same', 'MIT'), ...declaring('other', 'GPL-3.0') })
    box.run('package', 'lab', '--add-license')
    expect(filesIn(box, 'lab.zip').filter((path) => !path.endsWith('SKILL.md'))).toEqual([
      'own/COPYING',
      'same/LICENSE.md',
    ])
  })

  it('goes at the top of a Specialist', () => {
    const box = sandbox({ ...REPOSITORY, 'lab/manifest.json': manifestText(), 'lab/specialist.json': profileText() })
    box.run('package', 'lab', '--add-license', '-o', 'lab.zip')
    expect(filesIn(box, 'lab.zip')).toEqual(['LICENSE.md', 'manifest.json', 'specialist.json'])
  })

  it('is not taken from outside a repository', () => {
    const box = sandbox({ LICENSE: 'Not theirs.', 'lab/.git/HEAD': '', ...TWO })
    expect(box.report('package', 'lab/count').cautions).toEqual([])
  })
})

describe('the built-ins in the settings of a subfolder', () => {
  const listing = (...skills: string[]) => jsonText({ builtIns: { skills } })
  const verdicts = (box: Sandbox, ...call: string[]) => {
    const { packages, diagnostics } = box.report(...call, 'lab')
    const warnings = diagnostics.filter(({ code }) => code === 'skill/name-built-in')
    return [...packages.map(({ installsAs }) => installsAs), warnings.length]
  }
  const APART = { 'lab/a/count/SKILL.md': skillText('count'), 'lab/b/streak/SKILL.md': skillText('streak') }

  it.each([['check'], ['preview'], ['package'], ['package', '--each']])('reach %s %s', (...call) => {
    const above = { 'lab/skillwright.json': listing('streak'), 'lab/b/skillwright.json': '{}' }
    const box = sandbox({ ...APART, ...above, 'lab/a/skillwright.json': listing('count') })
    expect(verdicts(box, ...call)).toEqual(['count-2', 'streak', 1])
  })

  it('count for a whole bundle, which goes to one app, but not for the other archives of a release', () => {
    const box = sandbox({ ...APART, 'lab/a/skillwright.json': listing('streak') })
    expect(verdicts(box, 'package')).toEqual(['count', 'streak-2', 1])
    expect(verdicts(box, 'package', '--each')).toEqual(verdicts(box, 'check'))
  })
})
