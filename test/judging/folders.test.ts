import { describe, expect, it } from 'vitest'
import { judgeArchive } from '../../server/src/judging/judge-archive'
import { NAME_RULES, releaseWith } from '../../server/src/open-science/release'
import { preview } from '../../server/src/shipping/preview'
import { findSources } from '../../server/src/shipping/sources'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { LiveWorkspace } from '../../server/src/workspace/live-workspace'
import { frontmatter, jsonText, manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'
import { renameSync, rmSync } from 'node:fs'

const MISNAMED = 'skill/document-misnamed'
const codesOf = ({ diagnostics }) => diagnostics.flatMap(({ code, severity }) => (severity === 'info' ? [] : code))
const checked = (path) => checkScope(openScope([path]))
const SPECIALIST = { 'lab/manifest.json': manifestText(), 'lab/specialist.json': profileText() }

describe('a SKILL.md.txt in a folder', () => {
  const PLOT = { 'lab/plot/SKILL.md.txt': skillText('plot') }

  it('is named by check, preview and package, and stops no other Skill', () => {
    const box = sandbox({ ...PLOT, 'lab/count/SKILL.md': skillText() })
    for (const command of ['check', 'preview', 'package'])
      expect(box.report(command, 'lab')).toMatchObject({
        status: 0,
        diagnostics: expect.arrayContaining([
          expect.objectContaining({ file: 'lab/plot/SKILL.md.txt', code: MISNAMED }),
        ]),
      })
  })

  it('is named where it is all there is, or is asked for', async () => {
    const box = sandbox(PLOT)
    expect(codesOf(await preview(box.path('lab/plot')))).toEqual(['archive/no-skill', MISNAMED])
    expect(codesOf(checked(box.path('lab/plot/SKILL.md.txt')))).toEqual([MISNAMED])
  })

  it('stands for no package beside it', () => {
    const box = sandbox({ ...PLOT, 'lab/plot/count/SKILL.md': 'Text' })
    expect(checked(box.path('lab/plot/SKILL.md.txt'))).toMatchObject({
      packages: [],
      diagnostics: [{ code: MISNAMED }],
    })
  })

  it('is named in a Specialist', () => {
    const box = sandbox({ ...SPECIALIST, 'lab/skills/plot/SKILL.md.txt': skillText('plot') })
    const errors = checked(box.path('lab')).diagnostics.filter(({ severity }) => severity === 'error')
    expect(errors).toMatchObject([{ message: expect.stringMatching(/SKILL\.md\.txt\. Rename it/) }])
  })

  it.each([
    [{ 'lab/count/SKILL.md': skillText(), 'lab/count/SKILL.md.txt': 'x', 'lab/count/old/SKILL.md.txt': 'x' }],
    [{ 'lab/SKILLS.md': 'x', 'lab/skills.txt': 'x', 'lab/skill.txt': 'x' }],
    [{ ...PLOT, 'lab/skillwright.json': jsonText({ rules: { [MISNAMED]: 'off' } }) }],
    [{ ...PLOT, 'lab/skillwright.json': jsonText({ exclude: ['plot'] }) }],
  ])('is no fault in case %#', (files) => {
    expect(codesOf(checked(sandbox(files).path('lab')))).not.toContain(MISNAMED)
  })

  it('is followed as it comes and goes', async () => {
    const box = sandbox({ 'lab/plot/notes.md': 'x' })
    const live = new LiveWorkspace()
    async function codesAfter(path) {
      live.fileChanged(box.path(path))
      await live.settled()
      return live.workspace.generalDiagnostics().map(({ code }) => code)
    }
    live.setRoots([box.path('lab')])
    await live.settled()
    box.write(PLOT)
    expect(await codesAfter('lab/plot/SKILL.md.txt')).toEqual([MISNAMED])
    renameSync(box.path('lab/plot/SKILL.md.txt'), box.path('lab/plot/SKILL.md'))
    expect(await codesAfter('lab/plot/SKILL.md')).toEqual([])
    box.write({ 'lab/tidy/SKILL.md.txt': 'x' })
    expect(await codesAfter('lab/tidy')).toEqual([MISNAMED])
    rmSync(box.path('lab/tidy'), { recursive: true })
    expect(await codesAfter('lab/tidy')).toEqual([])
    live.setRoots([])
  })
})

it('lists the Skills of a folder by path, and blames none for the numbered folder that it is packed in', async () => {
  const box = sandbox({
    'lab/a/count/SKILL.md': skillText(),
    'lab/b/count/SKILL.md': skillText(),
    'lab/c/boltz/SKILL.md': skillText('boltz'),
    'lab/d/boltz/SKILL.md': `${skillText('boltz')}More.\n`,
  })
  const result = await preview(box.path('lab'))
  expect(result.packages.map(({ installsAs }) => installsAs)).toEqual(['count', null, 'boltz-2', 'boltz-3'])
  expect(codesOf(result)).not.toContain('skill/name-differs-from-folder')
})

it('lists a file that gets its Skill refused among the files, and not as left out', async () => {
  const deep = `${'d/'.repeat(9)}a.txt`
  const box = sandbox({ 'count/SKILL.md': skillText(), [`count/${deep}`]: 'x' })
  expect(await preview(box.path('count'))).toMatchObject({
    files: expect.arrayContaining([{ path: deep, size: 1 }]),
    leftOut: [],
  })
})

it('does not say that the files of a Skill out of reach lie outside every Skill', async () => {
  const box = sandbox({ 'a.zip': rawZip({ 'a/b/c/count/SKILL.md': skillText(), 'a/notes.md': 'x' }) })
  const { leftOut } = await preview(box.path('a.zip'))
  expect(leftOut).toMatchObject([
    { reason: expect.stringMatching(/a Skill that Open-Science will not find/) },
    { reason: expect.stringMatching(/outside/) },
  ])
})

it("gives each package's cause, and keeps the name of a refused Specialist's Skill", () => {
  const box = sandbox({
    ...SPECIALIST,
    [`lab/${'d/'.repeat(32)}a.txt`]: 'x',
    'lab/skills/count/SKILL.md': skillText(),
    'plot/SKILL.md': skillText('plot'),
  })
  expect(checked(box.root).packages).toMatchObject([
    { outcome: 'refused', cause: 'specialist-budget', installsAs: null },
    { outcome: 'refused', cause: 'owner-refused', installsAs: 'count' },
    { outcome: 'imports', cause: undefined },
  ])
})

it('says so where the reason for a refusal is hidden', () => {
  const box = sandbox({ 'count/SKILL.md': frontmatter('description: Counts the rows of a table.') })
  expect(box.run('check').stdout).not.toContain('hides that error')
  expect(box.run('check', '--rule', 'path/ignored').stdout).toMatch(/will be refused\.\n.* hides that error/)
})

it("goes by the release's rules for names", async () => {
  const box = sandbox({ 'a.zip': rawZip({ 'count/SKILL.md': skillText() }), 'count/SKILL.md': skillText() })
  const { context } = findSources([box.path('count')], {})
  const release = { ...releaseWith(context.builtIns), names: { ...NAME_RULES, maxLength: 3 } }
  const { candidates } = await judgeArchive(box.path('a.zip'), context, {}, release)
  expect(candidates[0].report).toMatchObject({ installsAs: 'cou', cause: 'unusable-name' })
})

it("shows neither Open-Science's names nor its budgets for another host", () => {
  const { stdout } = sandbox({ 'boltz/SKILL.md': skillText('boltz') }).run(
    'preview',
    'boltz',
    '--target',
    'claude-upload',
  )
  expect(stdout).toContain('An upload to Claude, unpacked')
  expect(stdout).not.toMatch(/boltz-2|Folders above a file/)
})

it('blames the bundle for having too many Skills, and none of those that fit', async () => {
  const names = Array.from({ length: 258 }, (_, index) => `s${index}`)
  const files = Object.fromEntries(names.map((name) => [`lab/${name}/SKILL.md`, skillText(name)]))
  const box = sandbox({ ...files, 'a.zip': rawZip(files) })
  for (const path of [box.path('lab'), box.path('a.zip')]) {
    const { candidates, blockers } = await preview(path)
    expect(blockers).toMatchObject([{ file: path, code: 'archive/over-budget' }])
    expect(candidates.filter(({ outcome, obstacle }) => outcome === 'imports' && obstacle === null)).toHaveLength(256)
  }
})

it("does not call a Skill blocked for another one's unsafe path", async () => {
  const box = sandbox({
    'a.zip': rawZip({ 'count/SKILL.md': skillText(), 'plot/SKILL.md': skillText('plot'), 'plot/../x': 'x' }),
  })
  expect((await preview(box.path('a.zip'))).candidates).toMatchObject([{ obstacle: null }, { outcome: 'refused' }])
})
