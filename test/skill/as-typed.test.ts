import { describe, expect, it } from 'vitest'
import { applyEdits } from '../../server/src/core/source-text'
import { check, fixed } from '../support/check'
import { frontmatter } from '../support/samples'

const FILE = 'count/SKILL.md'
const FIELDS = 'name: count\ndescription: Counts cells.'
const faultsOf = (text) => check({ [FILE]: text }).faults
const mended = (text, unsafe = true) => fixed({ [FILE]: text }, { unsafe }).text(FILE)
const described = (description) => frontmatter(`name: count\ndescription: ${description}`)

describe.each(['\n', '\r\n'])('with the line end %j', (eol) => {
  const saved = (text) => text.replaceAll('\n', eol)

  it.each([
    ['name: "count",\ndescription: "Counts cells.";', 'name: "count"\ndescription: "Counts cells."'],
    [`${FIELDS}\nallowed-tools: [Read, Grep]，`, `${FIELDS}\nallowed-tools: [Read, Grep]`],
    [`${FIELDS}\nlicense: Apache version: 2.0`, `${FIELDS}\nlicense: "Apache version: 2.0"`],
    ['name:: count\ndescription:: Counts cells.', FIELDS],
    ['name: count\ndescription::Counts cells.', FIELDS],
  ])('a safe fix gives %j its meaning', (typed, meant) => {
    expect(mended(saved(frontmatter(typed)), false)).toBe(saved(frontmatter(meant)))
  })

  it.each(['name: count description: Counts cells.', 'name: count, description: Counts cells.'])(
    'the keys of %j are put on a line each',
    (typed) => {
      expect(mended(saved(frontmatter(typed)), false)).toBe(saved(frontmatter(typed)))
      expect(mended(saved(frontmatter(typed)))).toBe(saved(frontmatter(FIELDS)))
    },
  )

  const BODY = '# Steps\n\n```\ncount\n```\n'
  it.each([
    ['all of it in a block of code', `\`\`\`markdown\n---\n${FIELDS}\n---\n${BODY}\`\`\`\n`],
    ['all of it in a longer fence', `\`\`\`\`md\n---\n${FIELDS}\n---\n${BODY}\`\`\`\``],
    ['its frontmatter in a block of code', `\`\`\`yaml\n---\n${FIELDS}\n---\n\`\`\`\n${BODY}`],
    ['only the opening of a block of code', `\`\`\`\n---\n${FIELDS}\n---\n${BODY}`],
    ['a title on its fence', `~~~md title="SKILL.md"\n---\n${FIELDS}\n---\n${BODY}~~~\n`],
    ['its name in the block of code', `\`\`\`\`md\n# SKILL.md\n---\n${FIELDS}\n---\n${BODY}\`\`\`\`\n`],
    ['its keys in a block of code', `\`\`\`yaml\n${FIELDS}\n\`\`\`\n${BODY}`],
    ['no opening line', `${FIELDS}\n---\n${BODY}`],
    ['three opening lines', `---\n---\n----\n${FIELDS}\n---\n${BODY}`],
  ])('a Skill with %s keeps its instructions', (_, typed) => {
    expect(mended(saved(typed))).toBe(saved(`---\n${FIELDS}\n---\n${BODY}`))
  })

  it("one fix drops a chat's own words around the block of code", () => {
    const skill = `---\n${FIELDS}\n---\n${BODY}`
    const typed = saved(`Here it is:\n\n\`\`\`\`md\n${skill}\`\`\`\`\n\nAnything else?\n`)
    const [fix] = check({ [FILE]: typed }).diagnostics.find(({ code }) => code === 'skill/fence').fixes
    expect([fix.safety, applyEdits(typed, fix.edits)]).toEqual(['manual', saved(skill)])
  })

  it.each(['\n# Count\n\nSteps:\n- Open the photo.', '# Count\n\nWarning: never overwrite the raw data'])(
    'sees instructions in the frontmatter in %j',
    (lines) => {
      expect(faultsOf(saved(frontmatter(`${FIELDS}\n${lines}\n`)))).toEqual([
        'warning skill/instructions-in-frontmatter «# Count»',
      ])
    },
  )

  it.each(['bash', ''])('the blocks of code after a pasted Skill stay whole (%s)', (language) => {
    const [skill, advice] = [`---\n${FIELDS}\n---\nCount.\n`, `\nInstall with:\n\`\`\`${language}\ncp a b\n\`\`\`\n`]
    expect(mended(saved(`\`\`\`md\n${skill}\`\`\`\n${advice}`))).toBe(saved(skill + advice))
  })

  it.each([FIELDS, `${FIELDS}\nmetadata:\n  author: lab`])(
    'instructions that run on from %j are moved out',
    (fields) => {
      const rest = '\n# Safety\n\nImportant: keep the raw data.\n\n---\n\nCount.\n'
      expect(faultsOf(saved(`---\n${fields}\n${rest}`))).toEqual([
        'warning skill/instructions-in-frontmatter «# Safety»',
      ])
      expect(mended(saved(`---\n${fields}\n${rest}`))).toBe(saved(`---\n${fields}\n---\n${rest}`))
    },
  )
})

it.each([
  '\n# Who to ask\nowner: the core lab of the institute',
  '\n# Credits\nMaintainer: The Core Lab Inc.',
  '\n# Catalogue\nTriggers:\n  - count the colonies on this plate',
  '# Note\nReviewed: by the core lab',
])('takes the comment in %j for one', (lines) => expect(faultsOf(frontmatter(`${FIELDS}\n${lines}`))).toEqual([]))

it('takes no block of other YAML for the frontmatter, and no opening of a block for its end', () => {
  const environment = '```yaml\nname: my-env\ndependencies: [a]\n```\n'
  expect(mended(environment).endsWith(`---\n${environment}`)).toBe(true)
  const skill = `---\n${FIELDS}\n---\nRun:\n\`\`\`\n\ncount\n\`\`\`\n\nKeep the data.\n`
  expect(mended(`\`\`\`md\n${skill}\`\`\`\n`)).toBe(skill)
})

it('sees that a sentence goes on in a line that reads as a key', () => {
  expect(faultsOf(described('Counts cells. Use when the\nuser says: count'))).toEqual([
    'warning skill/value-cut «user says: count»',
  ])
  expect(faultsOf(described('Counts who logs in\nallowed tools: Read')).join()).not.toContain('value-cut')
  expect(faultsOf(described('Counts cells\nlast updated: 2026'))).toEqual([])
})

describe('a backslash between double quotes', () => {
  it.each([
    [
      String.raw`"Fits $\alpha$ and $\beta$ in \"C:\temp\new\"."`,
      '\\a',
      'Fits $\\alpha$ and $\\beta$ in "C:\\temp\\new".',
    ],
    [String.raw`"Reads c:\new and .\tools.\nUse it."`, '\\n', 'Reads c:\\new and .\\tools.\nUse it.'],
    [String.raw`"Reads \\nas\Lab\runs where $p \ne 0$."`, '\\L', String.raw`Reads \\nas\Lab\runs where $p \ne 0$.`],
    [String.raw`"Knows \\pi\n- one\n- two, \alpha."`, '\\a', 'Knows \\pi\n- one\n- two, \\alpha.'],
    [String.raw`"Tests $p \ne 0$."`, '\\n', 'Tests $p \\ne 0$.'],
    [String.raw`"Reads D:\raw at 5 \u00b5m."`, '\\r', 'Reads D:\\raw at 5 µm.'],
  ])('is given back in %s', (typed, marked, meant) => {
    expect(faultsOf(described(typed))).toEqual([`warning skill/single-backslash «${marked}»`])
    expect(check({ [FILE]: mended(described(typed)) }).packages[0].description).toBe(meant)
  })

  it.each([
    String.raw`"Fits \\alpha. Plan C:\nUse it."`,
    String.raw`"Takes a form, \ne.g. a table."`,
    String.raw`'Fits \alpha.'`,
    String.raw`Fits \alpha.`,
  ])('is taken as written in %s', (typed) => expect(faultsOf(described(typed))).toEqual([]))
})
