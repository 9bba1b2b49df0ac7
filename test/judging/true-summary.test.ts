// No setting, baseline or flag changes what a host does, so none may change what the summary says of it.
import { describe, expect, it } from 'vitest'
import { FAKE_TOKEN, frontmatter, jsonText, manifestText, profileText, skillText } from '../support/samples'
import { startEditor } from '../support/lsp'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const CODE = 'skill/description-missing'
const UNFIT = { 'count/SKILL.md': frontmatter('name: count') }
const settings = (targets, rules = {}) => ({ 'skillwright.json': jsonText({ targets, rules }) })
const REFUSAL = 'Codex will not take the Skill as it is.'
const HIDDEN = 'The reason is not shown'

describe("another host's refusal", () => {
  it.each([
    ['off', true],
    ['hint', false],
  ])('is still told when its rule is set to %s', (level, isHidden) => {
    const box = sandbox({ ...UNFIT, ...settings(['codex'], { [CODE]: level }) })
    const { status, stdout } = box.run('check')
    expect([status, stdout.includes(REFUSAL), stdout.includes(HIDDEN)]).toEqual([0, true, isHidden])
    expect(box.run('package', 'count')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(
        /^(?=[^]*Codex will not take)(?=[^]*lets 1 error pass, in "?SKILL\.md.*no description)/,
      ),
    })
    expect(box.report('preview', 'count')).toMatchObject({
      status: 0,
      summary: expect.stringContaining(REFUSAL),
      hosts: [{ accepts: false }],
    })
    expect(box.report('install', 'count', '--host', 'codex', '--project', '.').status).toBe(1)
    expect(box.exists('.agents/skills/count')).toBe(false)
  })

  it.each([
    ['--rule', 'path/missing'],
    ['--write-baseline', 'known.json'],
  ])('is still told with %s', (...flags) => {
    const { status, stdout } = sandbox({ ...UNFIT, ...settings(['codex']) }).run('check', ...flags)
    expect([status, stdout]).toEqual([0, expect.stringContaining(`${REFUSAL}\n${HIDDEN}`)])
  })

  it('does not stop an archive for Open-Science once its rule is off', () => {
    const box = sandbox({
      'count/SKILL.md': frontmatter('name: count\ndescription: Counts.\nversion: 1.0.0'),
      ...settings(['open-science', 'spec'], { 'skill/field-unknown': 'off' }),
    })
    expect(box.run('package', 'count').status).toBe(0)
    expect(box.report('preview', 'count')).toMatchObject({ status: 0, hosts: [{ accepts: true }, { accepts: false }] })
  })

  it('is not invented from a level that the settings raise', () => {
    const files = { 'count/SKILL.md': skillText('count', 'Read [it](gone.md).') }
    const { stdout } = sandbox({ ...files, ...settings(['codex'], { 'path/missing': 'error' }) }).run('check')
    expect(stdout).toContain('Codex will take the Skill, but with 1 error to mend.')
  })

  it.skipIf(process.platform === 'win32').each([
    [{}, 'Codex will take the Skill, but with 1 error to mend.'],
    [{ 'files/link-outside': 'off' }, 'Codex will take the Skill.'],
  ])('is not invented from a link that Skillwright will not pack, under %j', (rules, sentence) => {
    const files = { 'count/SKILL.md': skillText(), 'count/a.md': { linkTo: '../a.md' }, 'a.md': 'x' }
    const box = sandbox({ ...files, ...settings(['codex'], rules) })
    for (const command of ['check', 'preview']) expect(box.run(command, 'count').stdout).toContain(sentence)
  })

  it('is not invented from a check that stopped early', () => {
    const deep = { 'count/SKILL.md': skillText(), [`count/${'a/'.repeat(9)}x.txt`]: 'x' }
    const box = sandbox({ 'one.zip': rawZip(deep), 'two.zip': rawZip({ ...deep, 'plot/SKILL.md': skillText('plot') }) })
    expect(box.report('preview', 'one.zip', '--target', 'codex')).toMatchObject({
      status: 1,
      verdict: 'faulty',
      summary: 'The Skill could not be fully checked for Codex.',
    })
    expect(box.report('preview', 'two.zip', '--target', 'codex').summary).toBe(
      'Codex is sure to take 1 of 2 Skills. Of the rest, 1 could not be fully checked.',
    )
  })

  it('reaches the editor when its rule is off', async () => {
    const editor = await startEditor(sandbox({ ...UNFIT, ...settings(['codex'], { [CODE]: 'off' }) }))
    expect(await editor.request('skillwright/packages', null)).toMatchObject([{ refusedBy: 'Codex' }])
    const { summary } = await editor.request('skillwright/checkWorkspace', null)
    expect(summary).toEqual([REFUSAL, expect.stringContaining(HIDDEN)])
  })
})

describe('a Specialist, with only another host chosen', () => {
  const specialist = (fields) =>
    sandbox({
      'lab/manifest.json': manifestText(),
      'lab/specialist.json': profileText({ skill_ids: ['count'] }),
      'lab/skills/count/SKILL.md': frontmatter(`name: count\ndescription: Counts.\n${fields}`),
      ...settings(['claude-upload']),
    })

  it('is told that Open-Science drops its Skill', () => {
    const { status, stdout } = specialist('version: "1.0"').run('check', '--target', 'claude-code')
    expect([status, stdout]).toEqual([1, expect.stringContaining('its Skill will be dropped')])
  })

  it('gets one answer about its archive, which only Open-Science takes', () => {
    const box = specialist('version: 1.0.0')
    expect(box.run('check').stdout).toContain(
      'In Open-Science, the Specialist will import with its Skill.\nAn upload to Claude will not take the Skill as it is.',
    )
    const runs = [
      ['package', 'lab', '-o', 'a.zip'],
      ['export', 'lab', '-o', 'b.zip'],
      ['preview', 'lab'],
      ['preview', 'b.zip'],
    ]
    expect(runs.map((args) => box.run(...args).status)).toEqual([0, 0, 0, 0])
  })
})

it.each(['notes.txt', 'scripts/x.py', '.env'])('finds a token in %s, beside the Skills of an archive', (name) => {
  const box = sandbox({ 'a.zip': rawZip({ 'count/SKILL.md': skillText(), [name]: FAKE_TOKEN }) })
  const { summary, blockers } = box.report('preview', 'a.zip')
  expect([summary, blockers.length]).toEqual([expect.stringContaining('should not be shared'), 1])
  expect(box.run('import', 'a.zip', '--into', 'lib')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('although this file is never installed'),
  })
})

it('lists as left out no file of a Skill that only Open-Science would miss', () => {
  const box = sandbox({ 'a.zip': rawZip({ 'a/b/c/d/count/SKILL.md': skillText() }) })
  const leftOutFor = (target) => box.report('preview', 'a.zip', '--target', target).leftOut.length
  expect([leftOutFor('open-science'), leftOutFor('claude-code')]).toEqual([1, 0])
})

it('says that Gemini CLI needs an archive renamed, and only where it does', () => {
  const archive = rawZip({ 'count/SKILL.md': skillText() })
  const box = sandbox({ 'count.zip': archive, 'count.skill': archive })
  const summaryOf = (name) => box.report('preview', name, '--target', 'gemini').summary
  expect(summaryOf('count.skill')).toBe('Gemini CLI will take the Skill.')
  expect(summaryOf('count.zip')).toContain('It needs an archive whose name ends in .skill first.')
})

it.each(['micro', 'micro.zip'])('says whose answer it gives where %s is previewed for another host', (path) => {
  const [manifest, profile] = [manifestText(), profileText()]
  const box = sandbox({
    'micro/manifest.json': manifest,
    'micro/specialist.json': profile,
    'micro.zip': rawZip({ 'manifest.json': manifest, 'specialist.json': profile }),
  })
  const summaryFor = (...targets) => box.report('preview', path, '--target', ...targets).summary
  expect(summaryFor('claude-upload')).toMatch(/^Only Open-Science takes a Specialist's archive/)
  expect(summaryFor('claude-upload', 'open-science')).toBe('The Specialist will import.')
})

it('does not say "No faults." above a refusal, and blames --rule only where it was given', () => {
  const box = sandbox({ ...UNFIT, ...settings(['codex'], { [CODE]: 'off' }) })
  expect(box.run('check').stdout).toMatch(/^No faults shown\.\n[^]*because a setting or a comment hides/)
  expect(box.run('check', '--rule', 'path/missing').stdout).toContain('because --rule, a setting or a comment hides')
})
