import { expect, it } from 'vitest'
import { TARGETS } from '../../server/src/core/target'
import { check, fixed } from '../support/check'
import { DESCRIPTION, frontmatter, skillText } from '../support/samples'

const skill = (text) => ({ 'count/SKILL.md': text })
const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> topic`

it.each([
  [frontmatter(`name: count\n${conflict('description: One.', 'description: Two.')}`), /merge conflict/],
  [
    frontmatter(`name: count\ndescription: >\n  It\n${conflict('  adds.', '  counts.')}`).replaceAll('\n', '\r\n'),
    /merge conflict/,
  ],
  [frontmatter('name: count\ndescription: Two.\n>>>>>>> topic'), /merge conflict/],
  [conflict(skillText(), skillText()), /merge conflict/],
  ['../../SKILL.md', /symbolic link/],
  ['../my skills/count/SKILL.md\n', /symbolic link/],
  ['README.md', /symbolic link/],
])('names the cause in %j once for each host, with no fix', (text, cause) => {
  for (const targets of [[...TARGETS], ...TARGETS.map((target) => [target])]) {
    const { diagnostics, installs } = check(skill(text), targets)
    expect(diagnostics).toMatchObject([{ message: expect.stringMatching(cause), fixes: [] }])
    expect(installs).toEqual([null])
  }
})

it('does not take a sentence that ends in a path for a link', () => {
  expect(check(skill('See docs/steps.md')).diagnostics[0].fixes).toHaveLength(1)
})

it.each([
  ['\u200B', 'zero-width space (U+200B) after 2 characters'],
  ['\u00AD', 'soft hyphen (U+00AD)'],
  ['\u2060', 'character (U+2060)'],
])('names %j in a name, and removes it', (character, words) => {
  const files = skill(skillText(`co${character}unt`))
  expect(check(files).diagnostics).toMatchObject([
    { code: 'skill/name-invalid', message: expect.stringContaining(words) },
  ])
  expect(fixed(files, { unsafe: true }).text('count/SKILL.md')).toBe(skillText())
})

it('masks a value before it shortens it', () => {
  const tail = 'q7Zk2Lm9Xw4Rt8Vb3Nc6Hy1Js5Df0GaPe'
  const text = frontmatter(`name: count\ndescription: Use ghp_A1b${tail} to reach the archive #2`)
  const { message } = check(skill(text)).diagnostics.find(({ code }) => code === 'skill/value-cut')
  expect(message).toContain('to reach the archive')
  expect(message).not.toContain(tail.slice(-12))
})

it('mends thousands of keys that are indented with tabs in one edit', () => {
  const withKeys = (indent) =>
    frontmatter(
      `name: count\ndescription: ${DESCRIPTION}\nmetadata:${Array.from({ length: 5000 }, (_, at) => `\n${indent}k${at}: v`).join('')}`,
    )
  expect(check(skill(withKeys('\t'))).diagnostics[0].fixes[0].edits).toHaveLength(1)
  expect(fixed(skill(withKeys('\t'))).text('count/SKILL.md')).toBe(withKeys('  '))
})

it.each([
  ['description: >\n__Use when: given', 'a part of the description', 'description: >\n  Use when: given'],
  ['description: Counts.\n__version: 1.0.0', 'the version', 'description: Counts.\nversion: 1.0.0'],
  [
    'description: Counts.\n__license: MIT\n__metadata:\n____author: lab',
    'the license',
    'description: Counts.\nlicense: MIT\nmetadata:\n  author: lab',
  ],
  ['description: Counts.\n__Use when: given', 'a part of the description', undefined],
  ['description: Counts.\ntags: [a]\n_license: MIT', 'the license', 'description: Counts.\ntags: [a]\nlicense: MIT'],
  ['description: "Counts."\n__Use when: given', 'a part of the description', undefined],
])('names the no-break spaces that leave %j valid but cut', (lines, lost, mended) => {
  const text = frontmatter(`name: count\n${lines.replaceAll('_', '\u00a0')}`)
  expect(check(skill(text)).diagnostics.filter(({ code }) => code === 'skill/value-cut')).toMatchObject([
    { message: expect.stringContaining(`only looks like spaces, so Open-Science will not read this line as ${lost}.`) },
  ])
  const result = fixed(skill(text), { unsafe: true }).text('count/SKILL.md')
  expect(result).toBe(mended ? frontmatter(`name: count\n${mended}`) : text)
})

it('keeps a known key under the map that it is lined up with', () => {
  const textWith = (indent) =>
    frontmatter(`name: count\ndescription: Counts.\nmetadata:\n  lab: a\n${indent}version: "1"`)
  const files = { ...skill(textWith('\u3000')), 'skillwright.json': '{ "targets": ["codex"] }' }
  expect(fixed(files, { unsafe: true }).text('count/SKILL.md')).toBe(textWith('  '))
})
