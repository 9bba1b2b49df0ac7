import { describe, expect, it } from 'vitest'
import { check, checkBox, fixed } from '../support/check'
import { BODY, DESCRIPTION, frontmatter, skillText } from '../support/samples'

const skill = (text) => ({ 'count/SKILL.md': text })
const fields = (lines) => skill(frontmatter(`name: count\n${lines}`))
const SYNTAX = 'error skill/yaml-syntax'

describe('a block that the parser refuses', () => {
  it.each([
    ['description: Use when: a plate is given', '«: »', 'safe', 'Use when: a plate is given'],
    ['description: Counts these:', '«:»', 'safe', 'Counts these:'],
    ['description: Counts.\n  Use when: given', '«: »', 'safe', 'Counts. Use when: given'],
    ['description:\n  Counts plates.\n  Use when: given', '«: »', 'safe', 'Counts plates. Use when: given'],
    ['description: Note: "a" isn\'t C:\\b', '«: »', 'safe', 'Note: "a" isn\'t C:\\b'],
    ['description: Use when: plate #3 is given', '«: »', 'unsafe', 'Use when: plate #3 is given'],
    ['description: [Draft] Counts colonies', '«[»', 'safe', '[Draft] Counts colonies'],
    ['description: *Always* count twice', '«*»', 'safe', '*Always* count twice'],
    ['description: % of colonies', '«%»', 'safe', '% of colonies'],
    ['description: >50 colonies', '«>»', 'safe', '>50 colonies'],
    ['description: !important Counts', '«!»', 'safe', '!important Counts'],
    ['description: "CFU" is counted', '«"»', 'safe', '"CFU" is counted'],
    ["description: 'Counts a lab's plates'", "«'»", 'safe', "Counts a lab's plates"],
    ['description: "Counts "CFU" per plate"', '«"»', 'safe', 'Counts "CFU" per plate'],
    ['description: "Counts colonies', '«"»', 'unsafe', 'Counts colonies'],
    ['description: "Reads D:\\scans"', '«\\s»', 'safe', 'Reads D:\\scans'],
    ['description: "Reads D:\\new\\scans"', '«\\s»', 'unsafe', 'Reads D:\\new\\scans'],
    ['description: !!int Counts', '«!!int»', 'safe', 'Counts'],
    ['description: Counts\u0007 plates', '«\u0007»', 'unsafe', 'Counts plates'],
    ['description：Counts', '«：»', 'safe', 'Counts'],
    ['description:Counts', '«:»', 'safe', 'Counts'],
    ['description:\u00a0Counts', '«:\u00a0»', 'safe', 'Counts'],
    ['description = Counts', '« = »', 'safe', 'Counts'],
    [' description: Counts', '« description»', 'safe', 'Counts'],
    ['description: Counts\nand reports', '«and reports»', 'unsafe', 'Counts and reports'],
    ['description: Counts\ndescription: Counts', '«description»', 'safe', 'Counts'],
    ['description: Counts\nmetadata:\n\tlab: one\n\troom: two', '«\t»', 'safe', 'Counts'],
    ['description: Counts\nmetadata:\n  note: see: above\n  lab: one', '«: »', 'safe', 'Counts'],
    ['description: Counts\ntags:\n  - @lab\n  - agar', '«@»', 'safe', 'Counts'],
    ['description: Counts\nargument-hint: [plate] [unit]', '«[»', 'safe', 'Counts'],
  ])('%j', (lines, marked, safety, description) => {
    const before = check(fields(lines))
    expect(before.faults).toEqual([`${SYNTAX} ${marked}`])
    expect(before.installs).toEqual([null])
    expect(before.diagnostics[0].fixes[0].safety).toBe(safety)

    const after = checkBox(fixed(fields(lines), { unsafe: safety === 'unsafe' }))
    expect(after.faults).toEqual([])
    expect(after.packages[0]).toMatchObject({ installsAs: 'count', description })
  })

  it('reports each faulty key, and nothing that follows from them', () => {
    const files = skill(frontmatter('name: Bad Name\ndescription: a: b\nauthor: @lab'))
    expect(check(files).faults).toEqual([`${SYNTAX} «: »`, `${SYNTAX} «@»`])
  })

  it('leaves the choice between two values of one key to the author', () => {
    const [{ fixes }] = check(fields('description: One\ndescription: Two')).diagnostics
    expect(fixes.map(({ safety }) => safety)).toEqual(['manual', 'manual'])
  })

  it('sees that a rule in the body closed a block that was left open', () => {
    const files = skill(`---\nname: count\ndescription: Counts\n\n# Count\n\nFind them.\n\n---\n\nMore.\n`)
    expect(check(files).diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('not closed')])
    expect(checkBox(fixed(files, { unsafe: true })).installs).toEqual(['count'])
  })
})

describe('the fences', () => {
  it.each([
    ['a byte order mark', `\uFEFF${skillText()}`, 'skill/byte-order-mark'],
    ['blank lines', `\n \n${skillText()}`, 'skill/fence'],
    ['a space after', skillText().replace('---', '---\t'), 'skill/fence'],
    ['a space before', ` ${skillText()}`, 'skill/fence'],
    ['a dash from a word processor', skillText().replace('---', '—'), 'skill/fence'],
    ['a short closing line', skillText().replace('\n---', '\n--'), 'skill/fence'],
    ['an indented closing line', skillText().replace('\n---', '\n  ---'), 'skill/fence'],
    ['UTF-16', { text: skillText(), encoding: 'utf16le' }, 'skill/not-utf8'],
  ])('%s is one error, and the safe fix gives the clean file', (_, text, code) => {
    const { diagnostics, installs } = check(skill(text))
    expect(diagnostics.map((diagnostic) => diagnostic.code)).toEqual([code])
    expect(installs).toEqual([null])
    expect(fixed(skill(text)).text('count/SKILL.md')).toBe(skillText())
  })

  it('reads past a doubled opening line as the app does, and removes it for the hosts that do not', () => {
    const files = skill(`---\n${skillText()}`)
    expect(check(files)).toMatchObject({ faults: [], installs: ['count'] })
    const forCodex = { ...files, 'skillwright.json': '{ "targets": ["codex"] }' }
    expect(fixed(forCodex).text('count/SKILL.md')).toBe(skillText())
    expect(check(skill('---\n---\nSteps.\n\n---\n')).installs).toEqual([null])
  })

  it('reads past a doubled line that ends in a space', () => {
    expect(check(skill(skillText().replace('---\n', '---\n--- \n')))).toMatchObject({ faults: [], installs: ['count'] })
  })

  it.each(['---\n\n', '---\n---\n', '---\n \n\n---\n\n'])('blames %j before the block, and not its name', (lead) => {
    for (const eol of ['\n', '\r\n']) {
      const saved = (text) => text.replaceAll('\n', eol)
      const files = skill(saved(lead + skillText()))
      expect(check(files)).toMatchObject({ faults: [expect.stringMatching(/^error skill.fence /)], installs: [null] })
      expect(fixed(files, { unsafe: true }).text('count/SKILL.md')).toBe(saved(skillText()))
    }
  })

  it('does not take the text under an empty block for its keys', () => {
    const { faults } = check(
      skill('---\n\n---\n# Report\n\nName: the sample\nDescription: what grew\n\n---\n\nCount.\n'),
    )
    expect(faults.map((fault) => fault.split(' ')[1])).toEqual(['skill/description-missing', 'skill/name-missing'])
  })

  it('moves a leading comment below the block', () => {
    const box = fixed(skill(`<!-- made by a script -->\n${skillText()}`), { unsafe: true })
    expect(box.text('count/SKILL.md')).toBe(skillText('count', `<!-- made by a script -->\n${BODY}`))
  })

  it('does not take a rule in the body for a misplaced block', () => {
    expect(check(skill('# Count\n\n---\n\nSteps.\n\n---\n')).faults).toEqual([
      'error skill/frontmatter-missing «# Count»',
    ])
  })

  it.each(['\r\n', '\r'])('reads %j line ends as the clean file, and a fix keeps them', (eol) => {
    const text = frontmatter('# ours\nname: count\ndescription: >\n  Counts.\n  Twice.\nauthor: a: b').replaceAll(
      '\n',
      eol,
    )
    const box = fixed(skill(text))
    expect(box.text('count/SKILL.md')).toBe(text.replace('a: b', '"a: b"'))
    expect(checkBox(box).packages[0].description).toBe('Counts. Twice.\n')
  })

  it('never rewrites a file whose bytes are not UTF-8', () => {
    const bytes = Buffer.from(frontmatter('name: count\ndescription: Boîte: pleine'), 'latin1')
    expect(fixed(skill(bytes)).bytes('count/SKILL.md')).toEqual(bytes)
  })
})

describe('values that import, but not as written', () => {
  it.each([
    ['description: Counts plate #3 only', ['warning skill/value-cut «#3 only»']],
    ['description: Gives the # of colonies', ['warning skill/value-cut «# of colonies»']],
    ['description: &c and more', ['warning skill/value-cut «&c»']],
    ['description: Counts plates.\nUse when: given', ['warning skill/value-cut «Use when: given»']],
    ['description: Counts plates. # reviewed\nlicense: MIT # see LICENSE\ncolour: red #f00', []],
    ['description: Counts\nauthor: [Lab one, Lab two]', ['warning skill/value-not-text «[Lab one, Lab two]»']],
    ['description: Counts\nauthor:\n  lab: one', ['warning skill/value-not-text «lab: one»']],
    ['description: Counts\nlicense:', ['warning skill/value-not-text «license»']],
    ['description: Counts\narguments: [plate, unit]\ntags: []\nowner:', []],
    ['description: #1 counter', ['error skill/description-missing «#1 counter»']],
    ['description:\n  Use when: given', ['error skill/description-missing «Use when: given»']],
    ['descripton: Counts', ['error skill/description-missing «descripton»']],
  ])('%j', (lines, faults) => {
    expect(check(fields(lines)).faults).toEqual(faults)
    expect(checkBox(fixed(fields(lines), { unsafe: true })).faults).toEqual(lines.includes('lab: one') ? faults : [])
  })

  it('counts a description after collapsing its white space', () => {
    expect(check(fields(`description: "${'ab      '.repeat(300)}"`)).faults).toEqual([])
  })

  it.each([
    ['Up to $45,000, or $2.5M.', '', ['warning skill/dollar-eaten «$45,000»', 'warning skill/dollar-eaten «$2.5M»']],
    ["Run `awk '{print $1}'`.", '', ['warning skill/dollar-eaten «$1»']],
    ['Count $1.', '\narguments: plate', []],
    ['Count $ARGUMENTS for ${1} or $HOME.', '', []],
    [
      '<!-- skillwright-disable-next-line skill/dollar-eaten -->\nCount $1.\n\nPay $30.',
      '',
      ['warning skill/dollar-eaten «$30»'],
    ],
  ])('the loader and %j', (body, more, faults) => {
    expect(check(skill(frontmatter(`name: count\ndescription: ${DESCRIPTION}${more}`, body))).faults).toEqual(faults)
  })
})

describe('limits', () => {
  it.each([
    ['nesting', `deep: ${'['.repeat(5000)}`],
    ['aliases', `a: &a x\nb: [${'*a, '.repeat(200)}]`],
  ])('refuses %s past the limit', (_, lines) => {
    expect(check(fields(lines)).faults).toEqual(['error skill/frontmatter-too-large «---»'])
  })

  it('still gives the verdict of a huge SKILL.md', () => {
    const { installs, faults } = check(skill({ before: skillText(), repeat: 'A step.\n', times: 700_000 }))
    expect(installs).toEqual(['count'])
    expect(faults).toEqual(['warning skill/document-too-large'])
  })
})
