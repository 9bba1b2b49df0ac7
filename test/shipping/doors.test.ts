import { describe, expect, it } from 'vitest'
import { startEditor } from '../support/lsp'
import { FAKE_TOKEN, frontmatter, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const COUNT = { 'count/SKILL.md': skillText() }

describe('the command line', () => {
  it('packages, and replaces only with --force', () => {
    const box = sandbox({ ...COUNT, 'count/.env': 'x', 'count.zip': 'earlier' })
    expect(box.report('package', 'count')).toMatchObject({
      status: 1,
      archives: [],
      error: expect.stringMatching(/--force/),
    })
    expect(box.text('count.zip')).toBe('earlier')
    const { status, stdout } = box.run('package', 'count', '--force')
    expect(status).toBe(0)
    expect(stdout).toMatch(/Left out\n {2}\.env: .*Wrote count\.zip \(1 file/s)
  })

  it('writes into a folder given with -o', () => {
    const report = sandbox(COUNT).report('package', 'count/SKILL.md', '-o', 'out/')
    expect(report).toMatchObject({ status: 0, archives: [{ path: 'out/count.zip', holds: ['count'], fileCount: 1 }] })
  })

  it('reports a partial import as a failure, with places inside the archive', () => {
    const inner = rawZip({ 'SKILL.md': frontmatter('name: plot\ndescription: a: b') })
    const box = sandbox({ 'a.zip': rawZip({ ...COUNT, 'plot.zip': inner }) })
    expect(box.report('preview', 'a.zip')).toMatchObject({
      status: 1,
      installable: false,
      verdict: 'partial',
      packages: [
        { path: 'a.zip!/count', installsAs: 'count', reason: null },
        { installsAs: null, reason: expect.any(String) },
      ],
      diagnostics: [{ file: 'a.zip!/plot.zip!/SKILL.md', range: { start: { line: 3 } } }],
      budgets: expect.arrayContaining([expect.objectContaining({ name: 'bundle-skills', used: 2, limit: 256 })]),
    })
    expect(box.run('preview', 'a.zip').stdout).toContain('Only 1 of 2 Skills will import')
  })

  it('sends no control character or secret from an archive to the terminal', () => {
    const folder = `\x1b[2J\x9b${FAKE_TOKEN}`
    const box = sandbox({
      'a.zip': rawZip({ [`${folder}/SKILL.md`]: skillText('\\e'), [`${folder}/../\x07`]: 'x', '.\r': 'x' }),
    })
    for (const format of ['text', 'json']) {
      const { stdout } = box.run('preview', 'a.zip', '--files', '--format', format)
      expect(stdout).toContain('[2J')
      expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
      expect(stdout).not.toContain(FAKE_TOKEN)
    }
  })

  it('ends with 2 for a path that is not there, and with 1 for a folder with no package', () => {
    const box = sandbox({ 'empty/a.txt': 'x' })
    for (const command of ['package', 'preview']) {
      expect(box.run(command, 'gone').status).toBe(2)
      expect(box.report(command, 'empty')).toMatchObject({ status: 1, diagnostics: [{ code: 'archive/no-skill' }] })
    }
  })
})

describe('the editor', () => {
  it('previews unsaved text, and packs what is saved once it may replace', async () => {
    const box = sandbox({ ...COUNT, 'count.zip': 'earlier' })
    const editor = await startEditor(box)
    await editor.open('count/SKILL.md', skillText('count', 'Unsaved.'))
    const paths = [box.path('count')]
    expect((await editor.job('preview', { path: paths[0] })).result.candidates).toMatchObject([
      { instructions: 'Unsaved.' },
    ])
    expect((await editor.job('planPackage', { paths })).result).toMatchObject({
      fileName: 'count.zip',
      archives: [{ path: box.path('count.zip'), exists: true }],
    })
    expect(await editor.job('package', { paths })).toEqual({ refusal: expect.stringMatching(/already exists/) })
    await editor.job('package', { paths, replace: true })
    const { result } = await editor.job('readArchiveEntry', { path: box.path('count.zip!/count/SKILL.md') })
    expect(result.text).toBe(skillText())
  })

  it('reads an entry of a nested archive, masked', async () => {
    const inner = rawZip({ 'a.txt': `key ${FAKE_TOKEN}`, 'b.bin': Buffer.alloc(9) })
    const box = sandbox({ 'wow!/a.zip': rawZip({ 'in.zip': inner }) })
    const editor = await startEditor(box)
    const read = (name) => editor.job('readArchiveEntry', { path: box.path(`wow!/a.zip!/in.zip!/${name}`) })
    expect((await read('a.txt')).result.text).toBe(`key ${'*'.repeat(FAKE_TOKEN.length)}`)
    expect((await read('b.bin')).result).toEqual({ text: null, size: 9, isCut: false })
    expect((await read('gone')).refusal).toMatch(/holds no "gone"/)
  })
})
