import { expect, it } from 'vitest'
import { check, fixed } from '../support/check'
import { frontmatter } from '../support/samples'
import { sandbox } from '../support/sandbox'

const HEAD = 'name: count\ndescription: >\n  Counts colonies\n  on a plate.\n'
const skill = (rest: string, eol = '\n') => ({ 'count/SKILL.md': frontmatter(HEAD + rest).replaceAll('\n', eol) })
const after = (files, targets = ['claude-upload'], unsafe = true) =>
  fixed(files, { unsafe, targets }).text('count/SKILL.md')

it.each([
  [
    'in order, with their comments',
    '# why\ntool: cli # how\nlicense: MIT\nkind: "a"',
    'metadata:\n  # why\n  tool: cli # how\n  kind: "a"\nlicense: MIT',
  ],
  [
    'into a map with its own indent',
    'tool: cli\nmetadata:\n    team: x\n\nlicense: MIT',
    'metadata:\n    team: x\n    tool: cli\n\nlicense: MIT',
  ],
  [
    'with lists and block texts',
    'tags:\n- a\n- b\nnotes: |\n  One.\n\n  # Two.',
    'metadata:\n  tags:\n  - a\n  - b\n  notes: |\n    One.\n\n    # Two.',
  ],
  [
    'into a map in braces',
    'metadata: { team: x } # ours\ntool: cli',
    /metadata:\n {2}team: x\s+# ours\n {2}tool: cli\n---/,
  ],
  ['into an empty map', 'metadata: {}\ntool: cli', 'metadata:\n  tool: cli'],
  ['into an empty key', 'metadata:\ntool: cli', 'metadata:\n  tool: cli'],
  [
    'but not onto a key that is there',
    'tool: a\nkind: b\nmetadata:\n  tool: c',
    'tool: a\nmetadata:\n  tool: c\n  kind: b',
  ],
])('moves unknown fields %s', (_, before, expected) => {
  if (typeof expected === 'string') expect(after(skill(before))).toBe(skill(expected)['count/SKILL.md'])
  else expect(after(skill(before))).toMatch(expected)
})

it('keeps Windows line ends', () => {
  expect(after(skill('a1: x\nb2: y', '\r\n'))).toBe(skill('metadata:\n  a1: x\n  b2: y', '\r\n')['count/SKILL.md'])
})

it.each([
  ['a key that another chosen host reads at the top', 'version: 1.0.0', ['open-science', 'claude-upload']],
  ['a list, where metadata takes only text', 'tags:\n  - a', ['spec']],
  ['a key, where metadata is text', 'tool: cli\nmetadata: ours', ['claude-upload']],
  ['an anchor that would come after its alias', 'tool: &a cli\nlicense: *a\nmetadata:\n  team: x', ['claude-upload']],
])('does not move %s', (_, rest, targets) => {
  expect(check(skill(rest), targets).faults.join()).toContain('skill/field-unknown')
  expect(after(skill(rest), targets)).toBe(skill(rest)['count/SKILL.md'])
})

it('is unsafe, and counts each field that it moves', () => {
  const box = sandbox(skill('tool: cli\nkind: a'))
  expect(box.report('check', '--fix', '--target', 'spec').diagnostics.map(({ fix }) => fix)).toEqual([
    'unsafe',
    'unsafe',
  ])
  const { status, stdout, stderr } = box.run('check', '--fix', '--unsafe-fixes', '--target', 'spec')
  expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(/2 f/)])
})

it('says that a list must become text under metadata, where a host takes no list', () => {
  const text = '---\nname: count\ndescription: Use when counting.\ntags:\n  - a\n---\n\nCount.\n'
  const [{ message }] = check({ 'count/SKILL.md': text }, ['spec']).diagnostics
  expect(message).toContain('under "metadata" as one line of text')
})
