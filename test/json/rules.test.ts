import { describe, expect, it } from 'vitest'
import { check, checkBox, fixed } from '../support/check'
import { manifestText, profileText } from '../support/samples'

const withProfile = (profile) => ({ 'm/manifest.json': manifestText(), 'm/specialist.json': profile })
const afterFix = (profile, unsafe = false) => fixed(withProfile(profile), { unsafe }).text('m/specialist.json')
const CLEAN = profileText()
const prompt = (written: string) => CLEAN.replace('"You read plates with care."', () => written)

describe('json/syntax', () => {
  it.each([
    ['a trailing comma', CLEAN.replace('[]\n}', '[],\n}'), /comma after the last/, ','],
    ['a missing comma', CLEAN.replace('gist",', 'gist"'), /comma is missing/, '"Microbiologist"'],
    ['two commas', CLEAN.replace('gist",', 'gist",,'), /an extra comma/, ','],
    ['single quotes', CLEAN.replace('"Microbiologist"', "'Microbiologist'"), /single quotes/, "'Microbiologist'"],
    ['curly quotes', CLEAN.replace('"Microbiologist"', '“Microbiologist”'), /curly quotes/, '“Microbiologist”'],
    ['a bare key', CLEAN.replace('"name"', 'name'), /key must be in double quotes/, 'name'],
    ['a no-break space', CLEAN.replace('"name": ', '"name":\u00a0'), /special space/, '\u00a0'],
    ['a full-width comma', CLEAN.replace('gist",', 'gist"，'), /full-width/, '，'],
  ])('names %s, and mends it safely', (_, text, says, marked) => {
    const { diagnostics, installs } = check(withProfile(text))
    expect(diagnostics).toMatchObject([{ code: 'json/syntax', message: expect.stringMatching(says), marked }])
    expect(installs).toEqual([null])
    expect(afterFix(text)).toBe(CLEAN)
  })

  it.each([
    ['a raw line break', '"One.\nTwo."', /line break/, 'One.\nTwo.'],
    ['a CRLF', '"One.\r\nTwo."', /line break/, 'One.\nTwo.'],
    ['a raw tab', '"a\tb"', /raw tab/, 'a\tb'],
    ['a Windows path', String.raw`"C:\Users\new"`, /backslash/, String.raw`C:\Users\new`],
    ['a bad escape beside a good one', String.raw`"Match \d.\nStop."`, /backslash/, 'Match \\d.\nStop.'],
    ['inner quotes', '"Say "done" at the end."', /ends the text early/, 'Say "done" at the end.'],
    ['inner quotes over two lines', '"Say "done".\nThen stop."', /ends the text early/, 'Say "done".\nThen stop.'],
    ['an apostrophe in single quotes', "'Don't guess.'", /single quotes/, "Don't guess."],
  ])('names %s in a text, and keeps what was meant', (_, written, says, meant) => {
    expect(check(withProfile(prompt(written))).diagnostics.map(({ message }) => message)).toEqual([
      expect.stringMatching(says),
    ])
    expect(JSON.parse(afterFix(prompt(written), true)).system_prompt).toBe(meant)
  })

  it.each([
    ['an empty file', ' \n', /empty/],
    ['a text that never closes', prompt('"You read'), /no closing quote/],
    ['a file cut short', CLEAN.slice(0, -3), /never closed/],
    ['two objects', CLEAN + CLEAN, /more text after the end/],
    ['a code fence', `\`\`\`json\n${CLEAN}\`\`\``, /code fence/],
    ['a missing colon', CLEAN.replace('"name":', '"name"'), /colon/],
    ['brackets without end', '['.repeat(200_000), /never closed/],
  ])('names %s once', (_, text, says) => {
    expect(check(withProfile(text)).diagnostics.map(({ message }) => message)).toEqual([expect.stringMatching(says)])
  })

  it('removes comments only when told to, and leaves no blank line', () => {
    const text = `// draft\n${CLEAN.replace('gist",', 'gist", /* who */')}`
    expect(afterFix(text)).toBe(text)
    expect(afterFix(text, true)).toBe(CLEAN)
  })
})

describe('the file as a whole', () => {
  it('converts UTF-16', () => {
    const profile = { text: CLEAN, encoding: 'utf16le' }
    expect(check(withProfile(profile)).faults).toEqual(['error json/encoding'])
    expect(afterFix(profile)).toBe(CLEAN)
  })

  it('points at the first byte that is not UTF-8', () => {
    const profile = { text: profileText({ description: 'Gélose.' }), encoding: 'latin1' }
    expect(check(withProfile(profile)).faults).toEqual(['error json/encoding «\uFFFD»'])
  })

  it('reports deep nesting alone', () => {
    const text = prompt('['.repeat(5000) + ']'.repeat(5000))
    expect(check(withProfile(text)).faults).toEqual(['error json/too-large'])
  })

  it.each(['[]', 'null', '"text"'])('wants an object, not %s', (text) => {
    expect(check(withProfile(text)).faults).toEqual([`error json/invalid-value «${text}»`])
  })
})

describe('keys and values', () => {
  it('warns of a repeated key at the one that is ignored', () => {
    const text = CLEAN.replace('{\n', '{\n  "name": "Other",\n')
    const { diagnostics, installs } = check(withProfile(text))
    expect(diagnostics).toMatchObject([{ code: 'json/repeated-key', range: { start: { line: 2 } } }])
    expect(installs).toEqual(['microbiologist'])
    expect(afterFix(text, true)).toBe(CLEAN)
  })

  it.each([
    ['systemPrompt', 'system_prompt', 'safe'],
    ['sytem_prompt', 'system_prompt', 'unsafe'],
    ['prompt', 'system_prompt', 'unsafe'],
    ['skills', 'skill_ids', 'unsafe'],
  ])('takes %s for %s, which is then not missing too', (written, key, safety) => {
    const text = CLEAN.replace(key, written)
    const { faults, diagnostics } = check(withProfile(text))
    expect(faults).toEqual([`error json/unknown-key «"${written}"»`])
    expect(diagnostics[0].fixes[0].safety).toBe(safety)
    expect(afterFix(text, true)).toBe(CLEAN)
  })

  it('never renames a key onto one that is there', () => {
    const text = profileText({ systemPrompt: 'Other.' })
    expect(afterFix(text)).toBe(text)
  })

  it('adds missing lists with the line ends and indent of the file', () => {
    const styled = (text: string) => text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')
    expect(afterFix(styled(profileText({ skill_ids: undefined, connector_ids: undefined })))).toBe(styled(CLEAN))
  })

  it('marks and removes every repeat in a list', () => {
    const profile = profileText({ connector_ids: ['kegg', 'kegg', 'zinc', 'kegg', 'zinc'] })
    expect(check(withProfile(profile)).faults).toHaveLength(3)
    expect(afterFix(profile)).toBe(profileText({ connector_ids: ['kegg', 'zinc'] }))
  })

  it('makes a list of one name, and of null', () => {
    const box = fixed(withProfile(profileText({ skill_ids: null, connector_ids: 'kegg' })))
    expect(JSON.parse(box.text('m/specialist.json'))).toMatchObject({ skill_ids: [], connector_ids: ['kegg'] })
    expect(checkBox(box).faults).toEqual([])
  })

  it('offers the nearest choice, and does not repeat the value', () => {
    const [{ message, fixes }] = check({ 'skillwright.json': '{ "targets": ["codx"] }' }).diagnostics
    expect(message).not.toContain('codx')
    expect(fixes).toMatchObject([{ title: 'Change to "codex"', safety: 'unsafe' }])
  })
})

describe('an unknown key that holds the only copy of something', () => {
  it('is not removed where it may be a required text under another name', () => {
    const text = CLEAN.replace('system_prompt', 'instructions')
    expect(afterFix(text, true)).toBe(text)
    const { fixes } = check(withProfile(text)).diagnostics.find(({ code }) => code === 'json/unknown-key')
    expect(fixes.map(({ title }) => title)).toEqual(['Change to "system_prompt"', 'Remove "instructions"'])
  })

  it.each(['', 'REPLACE ME with a prompt.'])('is not removed beside the prompt %j', (written) => {
    const text = prompt(`"${written}",\n  "behaviour": ["Read plates.", "Take care."]`)
    expect(afterFix(text, true)).toContain('Take care.')
  })

  it('is removed as a second spelling only where the first holds as much', () => {
    const beside = (items) => CLEAN.replace('"connector_ids"', `"skillIds": ${items},\n  "connector_ids"`)
    expect(afterFix(beside('["boltz"]'), true)).toBe(beside('["boltz"]'))
    expect(afterFix(beside('[]'), true)).toBe(CLEAN)
  })
})
