import { spawnSync } from 'node:child_process'
import { chmodSync, statSync } from 'node:fs'
import { applyPatch } from 'diff'
import { describe, expect, it } from 'vitest'
import { version } from '../../package.json'
import { frontmatter, manifestText, profileText, skillText } from '../support/samples'
import { PROGRAM, sandbox } from '../support/sandbox'

const BROKEN = frontmatter('name: count\ndescription: Use when: given')
const MISSING = skillText('plot', 'Run `scripts/plot.py`.\n')

describe('the text report', () => {
  it('says which Skills each host is asked about, where their targets differ', () => {
    const box = sandbox({
      'count/SKILL.md': skillText(),
      'stain/SKILL.md': skillText('stain'),
      'plot/SKILL.md': skillText('plot'),
      'plot/skillwright.json': '{ "targets": ["codex"] }',
    })
    expect(box.run('check').stdout.trimEnd().split('\n').slice(-2)).toEqual([
      'Of the 3 Skills, only 2 are meant for Open-Science. In Open-Science, both Skills will import.',
      'Of the 3 Skills, only "plot" is meant for Codex. Codex will take the Skill.',
    ])
  })

  it('underlines the fault, and ends with the counts', () => {
    const box = sandbox({
      'count/SKILL.md': BROKEN,
      'plot/SKILL.md': frontmatter('name: plot\ndescription: Plots the counts. Use it when they are known.'),
      'boltz/SKILL.md': skillText('boltz'),
    })
    const { stdout, status } = box.run('check')
    expect(status).toBe(1)
    expect(stdout).toContain(
      [
        'count/SKILL.md:3:22: error skill/yaml-syntax',
        '  The ": " here breaks the YAML, so Open-Science will refuse this Skill as having no name. Quote the description.',
        '    3 | description: Use when: given',
        '      |                      ^^',
        '  Fix: Quote the description (--fix)',
      ].join('\n'),
    )
    expect(stdout).toMatch(
      /1 error, 1 warning. --fix mends 1.\nOnly 2 of 3 Skills will import, 1 under another name: 1 will be refused.\n$/,
    )
  })

  it("folds a rule's warnings after ten, unless that rule is asked for", () => {
    const box = sandbox({
      'plot/SKILL.md': skillText('plot', Array.from({ length: 13 }, (_, n) => `- scripts/s${n}.py\n`).join('')),
    })
    const shown = (...flags) => box.run('check', ...flags).stdout.match(/warning path\/missing/g).length
    expect([shown(), shown('--rule', 'path/missing')]).toEqual([10, 13])
    expect(box.run('check').stdout).toContain('3 more of path/missing')
  })

  it('passes on no control character, and colours only when asked', () => {
    const box = sandbox({ 'count/SKILL.md': frontmatter('name: count\ndescription: A \u001b[2J\u009b plate') })
    const run = (env) =>
      spawnSync(process.execPath, [PROGRAM, 'check'], { cwd: box.root, encoding: 'utf8', env }).stdout
    expect([...run({})].filter((character) => '\u001b\u009b'.includes(character))).toEqual([])
    expect(run({ FORCE_COLOR: '1' })).toContain('\u001b[31merror')
    expect(run({ FORCE_COLOR: '1', NO_COLOR: '1' })).toBe(run({}))
  })
})

it('prints the documented JSON', () => {
  expect(
    sandbox({ 'Plate Count/SKILL.md': frontmatter('name: Plate Count\ndescription: Counts.') }).report('check'),
  ).toEqual({
    version: 1,
    status: 1,
    packages: [
      {
        kind: 'skill',
        path: 'Plate Count',
        name: 'Plate Count',
        description: 'Counts.',
        installsAs: 'plate-count',
        outcome: 'changed',
        cause: 'unusable-name',
      },
    ],
    diagnostics: [
      {
        file: 'Plate Count/SKILL.md',
        code: 'skill/name-invalid',
        severity: 'error',
        message: expect.stringContaining('"plate-count"'),
        range: { start: { line: 2, column: 7 }, end: { line: 2, column: 18 } },
        fix: 'unsafe',
        hosts: { 'open-science': 'error' },
      },
    ],
  })
})

it('writes annotations for GitHub Actions', () => {
  const { stdout } = sandbox({ 'a, 5%/count/SKILL.md': BROKEN }).run('check', '--format', 'github')
  expect(stdout).toMatch(
    /^::error file=a%2C 5%25\/count\/SKILL.md,line=3,endLine=3,col=22,endColumn=24,title=skill\/yaml-syntax::The ": " here/,
  )
})

it.each([
  [['check', 'nowhere'], /nowhere cannot be read/],
  [['check', '--rule', 'path/mising'], /Did you mean "path\/missing"/],
  [['check', '--target', 'other'], /The hosts are/],
  [['check', '--unsafe-fixes'], /goes with --fix/],
  [['check', '--baseline', 'none.json'], /none.json/],
  [['chekc'], /check/],
  [['explain', 'no/such'], /lists them/],
])('exits with 2 on %j', (args, says) => {
  const { status, stdout, stderr } = sandbox().run(...args)
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toMatch(says)
})

it('has a version, help with examples, and a page for a rule', () => {
  const box = sandbox()
  expect(box.run('--version').stdout).toBe(`${version}\n`)
  expect(box.run('--help').stdout).toContain('Examples:')
  expect(box.run('explain', 'skill/yaml-syntax').stdout).toContain('description: "Use when: the table is new"')
})

it('fails on warnings only with --strict', () => {
  const box = sandbox({ 'plot/SKILL.md': MISSING })
  expect([box.run('check').status, box.run('check', '--strict').status]).toEqual([0, 1])
})

it('takes a file for its package, and a bundled Skill as bundled', () => {
  const box = sandbox({
    'plot/SKILL.md': MISSING,
    'plot/references/a.md': '',
    'm/manifest.json': manifestText(),
    'm/specialist.json': profileText({ skill_ids: ['count'] }),
    'm/skills/count/SKILL.md': skillText('other'),
  })
  expect(box.report('check', 'plot/references/a.md').packages).toMatchObject([{ path: 'plot' }])
  expect(box.report('check', 'm/skills/count').packages).toMatchObject([{ path: 'm/skills/count', outcome: 'dropped' }])
})

it('takes a path after a list of hosts, a part of a package, and an excluded folder by name', () => {
  const box = sandbox({
    'skillwright.json': '{ "exclude": ["drafts/", "vendor/"] }',
    'drafts/count/SKILL.md': BROKEN,
    'plot/SKILL.md': MISSING,
    'plot/references/a.md': '[b](b.md)',
    'plot/vendor/a.md': '[b](b.md)',
  })
  const faulty = (...args) =>
    box.report('check', ...args).diagnostics.flatMap(({ file, severity }) => (severity === 'info' ? [] : file))
  expect(faulty()).toEqual(['plot/SKILL.md', 'plot/references/a.md'])
  expect(faulty('plot/references')).toEqual(['plot/references/a.md'])
  expect(faulty('--target', 'spec', 'codex', 'drafts')).toEqual(['drafts/count/SKILL.md'])
})

describe('fixes', () => {
  it('shows with --diff what --fix then writes', () => {
    const box = sandbox({ 'count/SKILL.md': `\uFEFF\n${BROKEN}`.replaceAll('\n', '\r\n') })
    const before = box.text('count/SKILL.md')
    const { stdout, status } = box.run('check', '--diff')
    expect([status, box.text('count/SKILL.md')]).toEqual([1, before])
    expect(box.run('check', '--fix').status).toBe(0)
    expect(applyPatch(before, stdout)).toBe(box.text('count/SKILL.md'))
  })

  it('fixes only the rules that are asked for', () => {
    const box = sandbox({ 'count/SKILL.md': `\uFEFF${BROKEN}` })
    box.run('check', '--fix', '--rule', 'skill/byte-order-mark')
    expect(box.text('count/SKILL.md')).toBe(BROKEN)
  })

  it.skipIf(process.platform === 'win32')("keeps a file's mode, and writes through a link", () => {
    const box = sandbox({ 'count/source.txt': BROKEN, 'count/SKILL.md': { linkTo: 'source.txt' } })
    chmodSync(box.path('count/source.txt'), 0o640)
    expect(box.run('check', '--fix').status).toBe(0)
    expect(box.text('count/source.txt')).toContain('"Use when: given"')
    expect(statSync(box.path('count/source.txt')).mode & 0o777).toBe(0o640)
  })
})

describe('a baseline', () => {
  it('lets old faults pass wherever they move, and fails on new ones', () => {
    const box = sandbox({ 'count/SKILL.md': BROKEN, 'plot/SKILL.md': MISSING })
    expect(box.run('check', '--write-baseline', 'old.json').status).toBe(0)
    box.write({ 'plot/SKILL.md': MISSING.replace('Run', 'First this.\n\nRun') })
    expect(box.report('check', '--baseline', 'old.json', '--strict')).toMatchObject({ status: 0, diagnostics: [] })
    box.write({ 'plot/SKILL.md': MISSING.replace('plot.py', 'draw.py') })
    expect(box.report('check', '--baseline', 'old.json', '--strict')).toMatchObject({
      status: 1,
      diagnostics: [{ code: 'path/missing' }],
    })
    expect(box.run('package', 'count').status).toBe(1)
  })

  it('does not replace a file that is no baseline', () => {
    const box = sandbox({ 'count/SKILL.md': BROKEN, 'data.json': '{"a":1}' })
    expect(box.run('check', '--write-baseline', 'data.json').status).toBe(2)
    expect(box.text('data.json')).toBe('{"a":1}')
  })
})

it.skipIf(process.platform === 'win32')('checks the rest when one Skill cannot be read', () => {
  const { packages, diagnostics, status } = sandbox({
    'count/SKILL.md': { linkTo: 'SKILL.md' },
    'plot/SKILL.md': skillText('plot'),
  }).report('check')
  expect([status, packages.map(({ installsAs }) => installsAs)]).toEqual([1, [null, 'plot']])
  expect(diagnostics).toMatchObject([{ code: 'check/failed', message: expect.stringContaining('loop') }])
})

describe.skipIf(process.platform === 'win32')('a SKILL.md that is a link', () => {
  const files = {
    'plot/SKILL.md': skillText('plot'),
    '.gemini/skills/plot/SKILL.md': { linkTo: '../../../plot/SKILL.md' },
  }

  it('is not counted beside the Skill that it leads to', () => {
    const { packages, status } = sandbox(files).report('check')
    expect([status, packages.map(({ path }) => path)]).toEqual([0, ['plot']])
  })

  it('is reported where the search never comes to that Skill', () => {
    const box = sandbox({ ...files, 'skillwright.json': JSON.stringify({ exclude: ['/plot'] }) })
    expect(box.report('check').diagnostics).toMatchObject([{ code: 'check/failed' }])
  })

  it.each([
    [{}, "leads out of the Skill's folder"],
    [{ '.gemini/skills/plot/SKILL.md': { linkTo: '../../../gone/SKILL.md' } }, 'a link to a file that does not exist'],
  ])('names its cause where it is checked alone', (more, cause) => {
    const { diagnostics } = sandbox({ ...files, ...more }).report('check', '.gemini')
    expect(diagnostics).toMatchObject([{ code: 'check/failed', message: expect.stringContaining(cause) }])
  })
})

it('says that a warning stops packaging', () => {
  const files = { 'count/SKILL.md': skillText('count', 'Read [it](data/a.csv).'), 'count/data/a.csv': '1' }
  const said = (more) => sandbox({ ...files, ...more }).run('check').stdout
  expect(said({ '.skillignore': '*.csv' })).toContain('1 warning must be mended before you can package')
  expect(said({})).not.toContain('must be mended')
})
