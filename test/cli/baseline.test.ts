import { rmSync } from 'node:fs'
import { expect, it } from 'vitest'
import { skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const links = (count) => Array.from({ length: count }, (_, index) => `[a](references/f${index}.md)\n`).join('\n')
const twoSkills = () => {
  const box = sandbox({ 'count/SKILL.md': skillText('count', links(3)), 'plot/SKILL.md': skillText('plot', links(1)) })
  box.run('check', '--write-baseline', 'b.json')
  return box
}
const filesIn = (box) => JSON.parse(box.text('b.json')).faults.map(({ file }) => file)

it('replaces only the part that was checked, and counts what is mended', () => {
  const box = twoSkills().write({ 'count/SKILL.md': skillText('count', links(1)) })
  expect(box.run('check', '--baseline', 'b.json').stderr).toContain('2 faults in b.json are now mended')
  expect(box.run('check', 'count', '--write-baseline', 'b.json').stderr).toContain('2 faults in b.json are now mended')
  expect(filesIn(box)).toEqual(['count/SKILL.md', 'plot/SKILL.md'])
  expect(box.run('check', '--baseline', 'b.json', '--strict')).toMatchObject({ status: 0, stderr: '' })
})

it('keeps the faults of rules that were not asked for, and drops those of a deleted Skill', () => {
  const box = twoSkills()
  box.run('check', '--rule', 'skill/name-invalid', '--write-baseline', 'b.json')
  expect(filesIn(box)).toHaveLength(4)
  rmSync(box.path('count'), { recursive: true })
  box.run('check', '--write-baseline', 'b.json')
  expect(filesIn(box)).toEqual(['plot/SKILL.md'])
})

it('hides no fault beyond the 200 that a rule lists, even with --rule', () => {
  const box = sandbox({ 'count/SKILL.md': skillText('count', links(201)) })
  box.run('check', '--write-baseline', 'b.json')
  const onlyRule = (code) => box.report('check', '--baseline', 'b.json', '--strict', '--rule', code)
  expect(onlyRule('path/missing')).toMatchObject({ status: 1, diagnostics: [{ code: 'check/limit' }] })
  // A rule that was not asked for does not run, so it reaches no cap.
  expect(onlyRule('skill/name-invalid')).toMatchObject({ status: 0, diagnostics: [] })
})

it('annotates no hint on GitHub', () => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'count/references/unused.md': 'x' })
  expect(box.run('check', '--format', 'github').stdout).toContain('::notice')
  box.run('check', '--write-baseline', 'b.json')
  expect(box.run('check', '--baseline', 'b.json', '--format', 'github').stdout).not.toContain('::notice')
})

it('hides no error behind a warning of the same rule, unless an earlier release recorded it', () => {
  const box = sandbox({ 'cells/SKILL.md': skillText('count') })
  const statusFor = (target) => box.run('check', '--baseline', 'b.json', '--strict', '--target', target).status
  box.run('check', '--write-baseline', 'b.json')
  expect([statusFor('open-science'), statusFor('claude-upload')]).toEqual([0, 1])
  box.write({ 'b.json': box.text('b.json').replace(/,\s*"severity": "warning"/g, '') })
  expect(statusFor('claude-upload')).toBe(0)
})

it('hides no error that has the settings ignored, and neither does --rule', () => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'skillwright.json': '{ "targets": ["codex"], }' })
  box.run('check', '--write-baseline', 'b.json')
  for (const flags of ['--baseline b.json', '--rule skill/field-unknown --fix'])
    expect(box.report('check', ...flags.split(' '))).toMatchObject({
      status: 1,
      diagnostics: [{ code: 'json/syntax' }],
    })
})

it('does not call such an error mended where an earlier release recorded it', () => {
  const faults = [{ file: 'skillwright.json', code: 'json/syntax', subject: '', count: 1 }]
  const box = sandbox({
    'count/SKILL.md': skillText(),
    'skillwright.json': '{ "targets": ["codex"], }',
    'b.json': JSON.stringify({ version: 1, faults }),
  })
  expect(box.run('check', '--baseline', 'b.json')).toMatchObject({ status: 1, stderr: '' })
})

it("reads a baseline that PowerShell's > has saved as UTF-16, and takes no folder for one", () => {
  const box = sandbox({ 'count/SKILL.md': 'No frontmatter.' })
  box.run('check', '--write-baseline', 'known.json')
  box.write({ 'known.json': { text: box.text('known.json'), encoding: 'utf16le' } })
  expect(box.run('check', '--baseline', 'known.json').status).toBe(0)
  expect(box.run('check', '--write-baseline', 'count')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('count is a folder'),
  })
})
