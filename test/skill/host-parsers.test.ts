// Where a host's own parser reads a frontmatter differently from the app's.
import { describe, expect, it } from 'vitest'
import { check, fixed } from '../support/check'
import { DESCRIPTION, frontmatter } from '../support/samples'

const skill = (lines) => ({ 'count/SKILL.md': frontmatter(`name: count\n${lines}`) })
const withField = (lines) => skill(`description: ${DESCRIPTION}\n${lines}`)
const found = (files, target) => check(files, [target]).diagnostics.map(({ severity, code }) => `${severity} ${code}`)
const mended = (files, target) => ({ 'count/SKILL.md': fixed(files, { targets: [target] }).text('count/SKILL.md') })

describe('Copilot', () => {
  it.each(['"read a dish", "count cells" or the like', "'cfu' and more", '[agar] plates', '"read a\n  dish" or so'])(
    'cuts a value whose second line is %j, until the value is quoted',
    (line) => {
      const files = skill(`description: Counts colonies. Use it for\n  ${line}`)
      expect(found(files, 'copilot')).toEqual(['warning skill/value-cut'])
      expect(check(files, ['open-science', 'codex', 'gemini']).diagnostics).toEqual([])
      expect(mended(files, 'copilot')['count/SKILL.md']).toMatch(/description: ["']Counts colonies/)
      expect(found(mended(files, 'copilot'), 'copilot')).toEqual([])
    },
  )

  it.each([
    'description: Counts colonies. Use it for\n  a "dish" or a plate',
    'description: Counts colonies. Use it for\n  "a dish"\n  or a plate',
    'description: >\n  Counts colonies. Use it for\n  "a dish" or a plate',
    'description: Counts. Use when: a dish\n  is given',
    'description:\n  **Always** counts',
    `description: ${DESCRIPTION}\nuser-invocable: false`,
  ])('reads %j', (lines) => expect(found(skill(lines), 'copilot')).toEqual([]))

  it.each([
    ['description:\n  Counts. Use when: a dish\n  is given', 'warning skill/yaml-syntax'],
    ['description: - Counts', 'warning skill/yaml-syntax'],
    ['description: [Counts colonies]', 'error skill/field-type'],
    ['description:\n  - Counts\n  - Plots', 'error skill/field-type'],
  ])('finds no description in %j', (lines, fault) => expect(found(skill(lines), 'copilot')).toEqual([fault]))

  it('only hints at a "Description" beside the description', () =>
    expect(found(withField('Description: Again'), 'copilot')).toEqual(['info skill/field-unknown']))

  it('takes no other word for a boolean', () => {
    const files = withField('user-invocable: maybe\nUser-Invocable: true')
    expect(mended(files, 'copilot')['count/SKILL.md']).toContain('user-invocable: maybe')
  })

  it.each([
    ['True', 'true'],
    ['yes', 'true'],
    ['off', 'false'],
  ])('ignores %s, which Claude Code takes for %s', (written, meant) => {
    const files = withField(`disable-model-invocation: ${written}`)
    expect(found(files, 'copilot')).toEqual(['warning skill/field-type'])
    expect(found(files, 'claude-code')).toEqual([])
    expect(mended(files, 'copilot')).toEqual(withField(`disable-model-invocation: ${meant}`))
  })
})

describe('Codex', () => {
  it('takes no "Description" in place of an empty description', () =>
    expect(found(skill(`description:\nDescription: ${DESCRIPTION}`), 'codex')).toEqual(['error skill/field-unknown']))

  it.each([
    skill('description: > Use when: given'),
    withField('authors:\n  - @lab'),
    skill('description:\n  `cfu` counts'),
  ])('does not quote %j for itself', (files) => expect(found(files, 'codex')).toEqual(['error skill/yaml-syntax']))

  it.each(['authors:\n  first: @lab', 'steps:\n  - first: count: twice'])(
    'quotes the value beside a key in %j',
    (lines) => expect(found(withField(lines), 'codex')).toEqual([]),
  )
})

describe('Gemini CLI', () => {
  const AUTHOR = 'metadata:\n  author:\n    name: Ann'
  const INPUT = 'inputs:\n  - name: photo\n    description: A dish'
  const BROKEN = 'description: Use when: given'

  it.each([
    [AUTHOR, 'error', "will take the Skill's name from line 6"],
    [INPUT, 'warning', "will take the Skill's description from line 6"],
  ])('takes a line of %j for the Skill, but only in broken YAML', (inner, severity, effect) => {
    expect(check(skill(`${BROKEN}\n${inner}`), ['gemini']).diagnostics).toMatchObject([
      { code: 'skill/yaml-syntax', severity, message: expect.stringContaining(effect) },
    ])
    expect(found(mended(skill(`${BROKEN}\n${inner}`), 'gemini'), 'gemini')).toEqual([])
    expect(found(withField(inner), 'gemini')).toEqual([])
  })

  it("does not mind an inner name that is the Skill's own", () =>
    expect(found(skill(`${BROKEN}\nmetadata:\n  name: count`), 'gemini')).toEqual([]))

  it("keeps the Skill's own description where that comes last", () =>
    expect(found(skill(`${INPUT}\n${BROKEN}`), 'gemini')).toEqual([]))

  it("takes an author's name where the Skill has none", () => {
    const files = { 'count/SKILL.md': frontmatter(`description: ${DESCRIPTION}\n${AUTHOR}`) }
    expect(check(files, ['gemini']).diagnostics).toMatchObject([
      { code: 'skill/name-missing', severity: 'error', message: expect.stringContaining('name from line 5') },
    ])
  })

  it.each([' description: Counts', 'description:\n  Use when: given', 'description: |\nCounts colonies'])(
    'picks the description out of %j',
    (lines) => expect(found(skill(lines), 'gemini')).toEqual([]),
  )

  it.each(['description:', 'description: ""\nauthor: a: b', 'description: >\nlicense: MIT'])(
    'has no description in %j',
    (lines) => expect(found(skill(lines), 'gemini')).toEqual(['error skill/description-missing']),
  )
})

describe("the spec's validator", () => {
  it.each([
    ['license:\tMIT', 'license: MIT'],
    ['license: MIT\t', 'license: MIT'],
    ['license: "MIT" \t', 'license: "MIT"'],
    ['license: MIT\t# ours', 'license: MIT # ours'],
    ['license: MIT\n\t\ncompatibility: R', 'license: MIT\n\ncompatibility: R'],
  ])('refuses the tab in %j', (before, after) => {
    expect(found(withField(before), 'spec')).toEqual(['error skill/yaml-style'])
    expect(mended(withField(before), 'spec')).toEqual(withField(after))
    expect(found(withField(before), 'open-science')).toEqual([])
  })

  it.each(['MIT or "CC\tBY"', 'CC\u00a0\tBY'])('refuses the tab in %j, where a space is a guess', (value) => {
    const files = withField(`license: ${value}`)
    expect(found(files, 'spec')).toEqual(['error skill/yaml-style'])
    expect(mended(files, 'spec')).toEqual(files)
  })

  it.each([
    'license: "a\tb"',
    'license: |\n  a\tb\t',
    'license: >-\n  a\n  \t\ncompatibility: R',
    'license:\n  |\n  a\tb',
    'license: MIT # a\tb',
  ])('takes the tab in %j', (lines) => expect(found(withField(lines), 'spec')).toEqual([]))
})
