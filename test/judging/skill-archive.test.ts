import { describe, expect, it } from 'vitest'
import { previewLines } from '../../server/src/cli/reports/preview'
import { MiB } from '../../server/src/core/phrases'
import { many, previewOf } from '../support/archives'
import { BODY, FAKE_TOKEN, jsonText, skillText } from '../support/samples'
import { rawZip } from '../support/zip'

const COUNT = { 'count/SKILL.md': skillText() }
const PLOT = { 'plot/SKILL.md': skillText('plot') }
const zeros = (size) => Buffer.alloc(size)

describe('where a Skill lies', () => {
  it.each(['SKILL.md', 'count/SKILL.md', 'lab/count/SKILL.md', 'lab-main/skills/count/SKILL.md', 'count//SKILL.md'])(
    'finds %s',
    async (name) => {
      expect(await previewOf({ [name]: skillText() })).toMatchObject({
        shape: 'skill',
        verdict: 'imports',
        installs: ['count'],
        faults: [],
        candidates: [{ instructions: BODY, reason: null }],
      })
    },
  )

  it.each([
    ['a/b/c/count/SKILL.md', 'archive/out-of-reach', /too deep/],
    ['./SKILL.md', 'archive/out-of-reach', /starts with a dot/],
    ['count\\SKILL.md', 'archive/unsafe-path', /backslash/],
    ['C:/count/SKILL.md', 'archive/unsafe-path', /drive letter/],
  ])('says why %s is lost, once, and that the import is partial', async (name, code, cause) => {
    const result = await previewOf({ [name]: skillText(), ...PLOT })
    expect(result).toMatchObject({
      verdict: 'partial',
      installable: false,
      installs: ['plot', null],
      faults: [`error ${code}`],
    })
    expect(result.candidates[1].reason).toMatch(cause)
  })

  it('points at a misnamed SKILL.md', async () => {
    const result = await previewOf({ 'count/SKILL.md.txt': skillText() })
    expect(result).toMatchObject({ verdict: 'refused', shape: 'none', faults: ['error archive/no-skill'] })
    expect(result.said).toContain('count/SKILL.md.txt')
    const beside = await previewOf({ 'count/SKILL.md.txt': skillText(), 'SKILLS.md': 'A list.', ...PLOT })
    expect(beside.diagnostics).toMatchObject([{ severity: 'warning', file: expect.stringMatching(/SKILL\.md\.txt$/) }])
  })

  it("takes another format's markers inside a Skill for resources", async () => {
    const others = {
      'count/x/SKILL.md': 'x',
      'count/x/specialist.json': '{}',
      'count/x.zip': 'x',
      'manifest.json': '{}',
    }
    expect(await previewOf({ ...COUNT, ...others })).toMatchObject({ shape: 'skill', installs: ['count'], faults: [] })
  })

  it('lists what is left out, and why', async () => {
    const { leftOut, files, faults } = await previewOf({
      ...COUNT,
      ...many(2, (i) => [`.git/${i}`, 'x']),
      '__MACOSX/count/._SKILL.md': 'x',
      'count/.cache/a': 'x',
      'README.md': 'x',
    })
    expect(faults).toEqual([])
    expect(files.map(({ path }) => path)).toEqual(['count/SKILL.md'])
    expect(leftOut.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
      '.git: its name starts with a dot',
      'README.md: it lies outside every Skill',
      '__MACOSX: it is a system or temporary file',
      'count/.cache: its name starts with a dot',
    ])
  })
})

describe('faulty entries', () => {
  const withEntry = (name, entry) => previewOf({ ...COUNT, ...PLOT, [name]: entry })

  it.each([
    ['count/../x', 'x', 'archive/unsafe-path', /"\.\."/],
    ['count/a', { data: 'x', method: 14 }, 'archive/unreadable-entry', /LZMA/],
    ['count/a', { data: 'x', packed: Buffer.from([7, 7]) }, 'archive/unreadable-entry', /damaged/],
    ['count/a', { data: 'x', packed: Buffer.from([7, 7]), flags: 1 }, 'archive/unreadable-entry', /encrypted/],
    ['count/./SKILL.md', skillText(), 'archive/repeated-path', /twice/],
    ['count/SKILL.md/a', 'x', 'archive/repeated-path', /file and a folder/],
    ['count/.git/../../x', 'x', 'archive/unsafe-path', /"\.\."/],
  ])('refuses the one Skill that holds %s', async (name, entry, code, cause) => {
    const result = await withEntry(name, entry)
    expect(result).toMatchObject({ verdict: 'partial', installs: [null, 'plot'], faults: [`error ${code}`] })
    expect(result.candidates[0].reason).toMatch(cause)
  })

  it.each([
    [{ checksum: 1 }, /checksum/],
    [{ size: 1 }, /declares a size of 1 byte and holds 4/],
    [{ size: 2 ** 31 }, /declares a size/],
    [{ flags: 1 }, /encrypted/],
  ])('follows the app past a false header, and says so: %o', async (lie, cause) => {
    const result = await withEntry('count/a', { data: 'text', ...lie })
    expect(result).toMatchObject({
      installs: ['count', 'plot'],
      diagnostics: [{ severity: 'warning', blocksWriting: true }],
    })
    expect(result.said).toMatch(cause)
  })

  it("drops dot paths at any depth before any budget, and warns of the app's records", async () => {
    const dotted = { [`count/.cache/${'d/'.repeat(9)}x`]: { data: 'x', method: 12 }, 'count/a/.big': zeros(70 * MiB) }
    const result = await previewOf({ ...COUNT, ...dotted, 'count/.specialist-package.json': '{}' })
    expect(result).toMatchObject({
      verdict: 'imports',
      installs: ['count'],
      faults: ['warning archive/app-owned-file'],
    })
    expect(result.budget('skill-files').used).toBe(1)
  })

  it('reports a path that climbs out, though the app would not', async () => {
    expect(await withEntry('../x', 'x')).toMatchObject({ verdict: 'faulty', faults: ['error archive/unsafe-path'] })
  })

  it('warns of a link, and of a name that is not UTF-8', async () => {
    expect((await withEntry('count/a', { data: 'b', mode: 0o120777 })).faults).toEqual(['warning archive/link'])
    const rawName = Buffer.from('count/caf\xe9', 'latin1')
    expect((await withEntry('', { data: 'x', rawName })).faults).toEqual(['warning archive/name-encoding'])
  })

  it('finds secrets, in dot files and far into large files too, and repeats none', async () => {
    const result = await previewOf({
      'count/SKILL.md': skillText('count', `Use ${FAKE_TOKEN}.\n`),
      'count/.env': `KEY=${FAKE_TOKEN}`,
      'count/log.txt': `${'x '.repeat(3 * MiB)}${FAKE_TOKEN}`,
    })
    expect(result.faults).toEqual(Array(3).fill('warning files/secret'))
    expect(JSON.stringify(result)).not.toContain(FAKE_TOKEN)
  })
})

describe('bundles', () => {
  it('numbers namesakes, and installs a copy once', async () => {
    const result = await previewOf({
      'a/count/SKILL.md': skillText(),
      'b/count/SKILL.md': skillText('count', 'Other.\n'),
      'c.zip': rawZip({ 'SKILL.md': skillText('count', 'Other.\n') }),
    })
    expect(result).toMatchObject({
      verdict: 'imports',
      installs: ['count', 'count-2', null],
      faults: ['warning archive/name-taken'],
    })
    expect(result.candidates[2].reason).toMatch(/identical copy of "b\/count/)
  })

  it('only skips a bad entry of a nested archive', async () => {
    const inner = rawZip({ ...COUNT, 'count/../x': 'x', 'count/y': { data: 'x', method: 12 } })
    expect(await previewOf({ 'in.skill': { data: inner, method: 0 } })).toMatchObject({
      verdict: 'faulty',
      installs: ['count'],
    })
  })

  it('refuses all of a nested archive for one budget', async () => {
    const inner = rawZip({ ...COUNT, ...PLOT, [`plot/${'d/'.repeat(8)}x`]: 'x' })
    expect(await previewOf({ 'in.zip': inner, 'fit/SKILL.md': skillText('fit') })).toMatchObject({
      installs: ['fit', null],
      candidates: [{}, { kind: 'archive', label: 'in.zip', reason: expect.stringMatching(/8 folders/) }],
    })
  })

  it('refuses the Skills past the 256th', async () => {
    const result = await previewOf(many(258, (i) => [`s${i}/SKILL.md`, skillText(`s${i}`)]))
    expect(result).toMatchObject({ verdict: 'partial', faults: ['error archive/over-budget'] })
    expect(result.installs.filter(Boolean)).toHaveLength(256)
    expect(result.budget('bundle-skills')).toMatchObject({ used: 258, limit: 256 })
  })

  it('takes the first 256 in alphabetical order, wherever a folder has a capital', async () => {
    const others = many(256, (i) => [`methods/s${i}/SKILL.md`, skillText(`s${i}`)])
    const result = await previewOf({ 'Writing/count/SKILL.md': skillText(), ...others })
    expect(result.candidates.filter(({ outcome }) => outcome === 'refused')).toMatchObject([{ name: null }])
    expect(result.said).toContain('Writing/count/SKILL.md')
  })

  it('tells once of many Skills that are lost for one cause, with the way out', async () => {
    const result = await previewOf(many(300, (i) => [`a/b/c/s${i}/SKILL.md`, skillText(`s${i}`)]))
    expect(result).toMatchObject({ summary: 'All 300 Skills will be refused.', faults: ['error archive/out-of-reach'] })
    expect(result.said).toMatch(/and 296 more\. Unpack the archive/)
    expect(previewLines(result).length).toBeLessThan(40)
  })

  it('says of an inner archive that is too large how to import it', async () => {
    const result = await previewOf({ ...COUNT, 'more.zip': zeros(64 * MiB + 1) })
    expect(result).toMatchObject({ verdict: 'partial', faults: ['error archive/over-budget'] })
    expect(result.said).toMatch(/64 MiB.*will not import the Skill there\. Import that archive by itself\.$/)
  })

  it('measures a file that lies about its size', async () => {
    const result = await previewOf({ ...COUNT, 'count/a': { data: zeros(70 * MiB), size: 1 } })
    expect(result).toMatchObject({ installs: [null], faults: ['error archive/over-budget'] })
    expect(result.budget('skill-file-size').used).toBeGreaterThan(50 * MiB)
  })

  it('gives up on nested archives past its own limit, and never calls that clean', async () => {
    const inner = rawZip({ ...COUNT, 'count/a': zeros(40 * MiB) })
    const beside = { 'skillwright.json': jsonText({ rules: { 'check/failed': 'off' } }) }
    const result = await previewOf(
      many(256, (i) => [`${i}.zip`, inner]),
      { beside },
    )
    expect(result).toMatchObject({ verdict: 'refused', faults: ['error check/failed'] })
    expect(result.said).toContain('512 MiB')
  })
})

describe('the file as a whole', () => {
  const whole = rawZip(COUNT)

  it.each([
    [Buffer.alloc(0), /empty file/],
    [Buffer.from('<!DOCTYPE html>'), /web page/],
    [Buffer.from([0x1f, 0x8b, 8]), /gzip/],
    [whole.subarray(0, -5), /cut short/],
    [whole.subarray(20), /damaged/],
    [Buffer.concat([whole.subarray(0, -6), Buffer.from([255, 255, 255, 255, 0, 0])]), /ZIP64/],
  ])('names why it cannot be opened: %#', async (bytes, cause) => {
    const result = await previewOf(bytes)
    expect(result).toMatchObject({ verdict: 'refused', faults: ['error archive/unreadable'] })
    expect(result.said).toMatch(cause)
  })

  it('stops at a name that no file system could hold', async () => {
    const result = await previewOf({ ...COUNT, [`${'a/'.repeat(30_000)}SKILL.md`]: 'x' })
    expect(result).toMatchObject({ verdict: 'refused', faults: ['error check/failed'] })
  })

  it.each([1, 300_000])('tolerates %i trailing bytes', async (count) => {
    expect(await previewOf(Buffer.concat([whole, zeros(count)]))).toMatchObject({ installs: ['count'], faults: [] })
  })

  it('shows why a Skill is refused even when the rule is off', async () => {
    const beside = {
      'skillwright.json': jsonText({ rules: { 'archive/repeated-path': 'off', 'archive/link': 'off' } }),
    }
    const entries = { ...COUNT, 'count/SKILL.md/a': 'x', 'count/a': { data: 'b', mode: 0o120777 } }
    expect((await previewOf(entries, { beside })).faults).toEqual(['error archive/repeated-path'])
  })
})

describe('other hosts', () => {
  const targets = ['open-science', 'claude-upload', 'gemini']
  const verdicts = ({ hosts }) => hosts.map(({ accepts, warnings }) => (accepts ? (warnings ? 'warns' : 'ok') : 'no'))

  it.each([
    [COUNT, 'a.skill', ['ok', 'ok', 'ok']],
    [COUNT, 'a.zip', ['ok', 'ok', 'warns']],
    [{ 'SKILL.md': skillText() }, 'a.skill', ['ok', 'no', 'ok']],
    [{ 'lab/count/SKILL.md': skillText() }, 'a.skill', ['ok', 'no', 'no']],
    [{ ...COUNT, 'notes/a.md': 'x' }, 'a.skill', ['ok', 'no', 'ok']],
    [{ ...COUNT, 'count/a': { data: 'b', mode: 0o120777 } }, 'a.skill', ['warns', 'no', 'ok']],
    [{ ...COUNT, ...PLOT }, 'a.skill', ['ok', 'no', 'ok']],
  ])('gives each its own verdict: %#', async (entries, name, expected) => {
    expect(verdicts(await previewOf(entries, { targets, name }))).toEqual(expected)
  })

  it('words the summary for the chosen host', async () => {
    const entries = { 'lab/count/SKILL.md': skillText() }
    expect(await previewOf(entries, { targets: ['claude-upload'] })).toMatchObject({
      verdict: 'refused',
      summary: 'An upload to Claude will not take the Skill as it is.',
    })
    expect((await previewOf(entries, { targets: ['open-science', 'claude-upload'] })).summary).toBe(
      'In Open-Science, the Skill will import as "count". An upload to Claude will not take the Skill as it is.',
    )
  })

  it("keeps Open-Science's rules out when it is not chosen", async () => {
    const result = await previewOf({ ...COUNT, 'count/.source.json': '{}' }, { targets: ['codex'] })
    expect(result).toMatchObject({ verdict: 'imports', faults: [] })
  })
})
