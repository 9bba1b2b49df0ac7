import { chmodSync, readdirSync, utimesSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { MiB } from '../../server/src/core/phrases'
import { examine } from '../../server/src/shipping/examine'
import { planPackage } from '../../server/src/shipping/plan'
import { toPreview } from '../../server/src/shipping/to-preview'
import { applyPlan } from '../../server/src/shipping/write-archives'
import { described, many } from '../support/archives'
import {
  FAKE_TOKEN,
  frontmatter,
  jsonText,
  manifestText,
  profileText,
  skillText,
  templateText,
} from '../support/samples'
import { sandbox } from '../support/sandbox'

const COUNT = { 'count/SKILL.md': skillText() }
const PLOT = { 'plot/SKILL.md': skillText('plot') }
const SPECIALIST = {
  'lab/manifest.json': manifestText(),
  'lab/specialist.json': profileText({ skill_ids: ['count'] }),
  'lab/skills/count/SKILL.md': skillText(),
}
const DEEP = `${'d/'.repeat(8)}x.txt`
const onWindows = process.platform === 'win32'

async function previewArchive(path: string, options = {}) {
  const { judgement, viewpoint } = await examine([path], options)
  return { judgement, preview: toPreview(judgement, viewpoint) }
}

/** Packages with the engine, and previews what was written. */
async function pack(box, paths: string[], { output = undefined, replace = false, ...request } = {}) {
  const plan = await planPackage({
    paths: paths.map(box.path),
    folder: box.root,
    output: output && box.path(output),
    ...request,
  })
  const outcome = await applyPlan(plan, { replace })
  const read = await Promise.all(outcome.written.map(({ path }) => previewArchive(path, request)))
  return {
    ...outcome,
    ...described(outcome.preview),
    read,
    names: outcome.written.map(({ path }) => path.slice(box.root.length + 1)),
    entries: read.map(({ preview }) => preview.files.map(({ path }) => path)),
  }
}

describe('a Skill', () => {
  it('lies in a folder of its name, and says what is left out', async () => {
    const box = sandbox({
      'draft/SKILL.md': skillText(),
      'draft/.gitignore': '*.log',
      'draft/a.log': 'x',
      'draft/count.zip': 'x',
    })
    const result = await pack(box, ['draft'])
    expect(result).toMatchObject({ names: ['count.zip'], entries: [['count/SKILL.md']], faults: [] })
    expect(result.leftOut.map(({ path, reason }) => `${path}: ${reason}`)).toEqual([
      '.gitignore: its name starts with a dot',
      'a.log: "*.log" in .gitignore:1 ignores it',
      'count.zip: it is the archive of this package',
    ])
  })

  it('gives the same bytes from another folder at another time', async () => {
    const files = { ...COUNT, 'count/a.txt': 'A line.\n'.repeat(100_000) }
    const boxes = [sandbox(files), sandbox(files)]
    utimesSync(boxes[1].path('count/a.txt'), 1e9, 1e9)
    for (const box of boxes) await pack(box, ['count'])
    expect(boxes[0].bytes('count.zip').equals(boxes[1].bytes('count.zip'))).toBe(true)
  })

  it.skipIf(onWindows)('keeps execute bits, and stores a link as a copy', async () => {
    const box = sandbox({ ...COUNT, 'count/run.sh': 'echo', 'count/go.sh': { linkTo: 'run.sh' } })
    chmodSync(box.path('count/run.sh'), 0o755)
    const { files } = (await pack(box, ['count'])).read[0].judgement.candidates[0].tree()
    expect([...files].map(([path, file]) => [path, file.executable])).toEqual([
      ['SKILL.md', false],
      ['go.sh', true],
      ['run.sh', true],
    ])
    expect(files.get('go.sh').read().toString()).toBe('echo')
  })

  it('is packed plain when it is taken from a Specialist', async () => {
    expect((await pack(sandbox(SPECIALIST), ['lab/skills/count'])).entries).toEqual([['count/SKILL.md']])
  })

  it.each([
    ['an error', { 'count/SKILL.md': frontmatter('name: count') }, /description/],
    ['a secret', { ...COUNT, 'count/a.py': FAKE_TOKEN }, /a\.py/],
    [
      'an ignored file that it names',
      { 'count/SKILL.md': skillText('count', '[a](a.csv)'), 'count/a.csv': 'x', 'count/.gitignore': '*.csv' },
      /\.gitignore:1/,
    ],
    [
      'a silenced fault that the app refuses',
      {
        'count/SKILL.md': frontmatter('name: count\ndescription: a: b'),
        'skillwright.json': jsonText({ rules: { 'skill/yaml-syntax': 'off' } }),
      },
      /no name/,
    ],
  ])('is refused for %s', async (_, files, cause) => {
    const box = sandbox(files)
    const result = await pack(box, ['count'])
    expect(result).toMatchObject({ written: [], canSplit: false, refusal: expect.stringMatching(cause) })
    expect(JSON.stringify(result)).not.toContain(FAKE_TOKEN)
    expect(box.exists('count.zip')).toBe(false)
  })

  it('never replaces one of its own files', async () => {
    const box = sandbox(COUNT)
    await expect(pack(box, ['count'], { output: 'count/SKILL.md', replace: true })).rejects.toThrow(/own files/)
    expect(box.text('count/SKILL.md')).toBe(skillText())
  })

  it('leaves nothing when it is cancelled, and keeps the file that was there', async () => {
    const box = sandbox({ ...COUNT, 'count/a.txt': Buffer.alloc(4 * MiB, 'ab'), 'count.zip': 'earlier' })
    const plan = await planPackage({ paths: [box.path('count')] })
    const controller = new AbortController()
    const onProgress = ({ label }) => label === 'Packing' && controller.abort()
    await expect(applyPlan(plan, { replace: true, signal: controller.signal, onProgress })).rejects.toThrow(/abort/)
    expect(readdirSync(box.root).sort()).toEqual(['count', 'count.zip'])
    expect(box.text('count.zip')).toBe('earlier')
  })
})

it.each([
  ['count', { ...COUNT, 'count/release/SHA256SUMS': 'of the data' }],
  ['lab', SPECIALIST],
])('does not pack the archive that it replaces in a subfolder of %s, and names one that it packs', (folder, files) => {
  const box = sandbox(files)
  const packed = (output) => box.report('package', folder, '-o', output, '--force')
  const fileCount = Object.keys(files).length
  const runs = [packed(`${folder}/release/`), packed(`${folder}/release/`)]
  expect(runs).toMatchObject(runs.map(() => ({ archives: [{ fileCount }], cautions: [] })))
  expect(packed('elsewhere.zip')).toMatchObject({
    archives: [{ fileCount: fileCount + 1 }],
    cautions: [{ kind: 'earlier-archives', names: [expect.stringMatching(/release\/.*\.zip$/)] }],
  })
})

it('names an earlier archive that has a version in its name', () => {
  const box = sandbox({ ...COUNT, 'count/count-v2.zip': 'x', 'count/count-data.zip': 'x' })
  expect(box.report('package', 'count').cautions).toMatchObject([{ names: ['count/count-v2.zip'] }])
})

it('names the Skills that its search found in an ignored folder, and none that was asked for', () => {
  const box = sandbox({
    ...COUNT,
    '.git/HEAD': '',
    '.gitignore': 'private/',
    '.skillignore': '!private/plot',
    'private/plot/SKILL.md': skillText('plot'),
    'private/notes/SKILL.md': skillText('notes'),
  })
  expect(box.report('package', '.').cautions).toMatchObject([{ kind: 'ignored-skills', names: ['private/notes'] }])
  expect(box.report('package', 'private', 'count', '-o', 'asked.zip').cautions).toEqual([])
})

it('names an earlier bundle that lies in one of its own Skills', () => {
  const box = sandbox({ 'lab/count/SKILL.md': skillText(), 'lab/plot/SKILL.md': skillText('plot') })
  const cautions = () => box.report('package', 'lab', '-o', 'lab/count/release/', '--force').cautions
  expect([cautions(), cautions()]).toMatchObject([[], [{ names: ['count/release/lab.zip'] }]])
})

it('says in words that a file has the name of the output folder', () => {
  const { status, stderr } = sandbox({ ...COUNT, out: 'notes' }).run('package', 'count', '-o', 'out/')
  expect([status, stderr]).toEqual([1, expect.stringContaining('a file is in the way of it or of its folder.')])
})

describe('a bundle', () => {
  it('packs a copy once, and keeps namesakes apart', async () => {
    const box = sandbox({
      'a/count/SKILL.md': skillText(),
      'b/count/SKILL.md': skillText(),
      'c/count/SKILL.md': skillText('count', 'Other.'),
    })
    expect(await pack(box, ['a', 'b', 'c', 'a/count'])).toMatchObject({
      entries: [['count-2/SKILL.md', 'count/SKILL.md']],
      faults: ['warning archive/name-taken'],
    })
  })

  it('leaves a Specialist out, and refuses one that is asked for by name', async () => {
    const box = sandbox({ ...SPECIALIST, ...PLOT })
    expect(await pack(box, [''])).toMatchObject({ entries: [['plot/SKILL.md']], leftOut: [{ path: 'lab' }] })
    await expect(pack(box, ['lab', 'plot'])).rejects.toThrow(/of its own/)
  })

  it('names the budget that it is past, and splits', async () => {
    const box = sandbox(many(257, (i) => [`all/s${i}/SKILL.md`, skillText(`s${i}`)]))
    expect(await pack(box, ['all'])).toMatchObject({
      verdict: 'partial',
      canSplit: true,
      refusal: expect.stringMatching(/256/),
    })
    const { names, entries, read } = await pack(box, ['all'], { split: true })
    expect(names).toEqual(['all-1.zip', 'all-2.zip'])
    expect(entries.map(({ length }) => length)).toEqual([256, 1])
    expect(read.map(({ preview }) => preview.installable)).toEqual([true, true])
  })

  it('gives a Skill at the depth budget an archive of its own', async () => {
    const box = sandbox({ ...COUNT, ...PLOT, [`count/${DEEP}`]: 'x' })
    expect(await pack(box, [''])).toMatchObject({ written: [], canSplit: true })
    expect((await pack(box, [''], { split: true })).entries).toEqual([['SKILL.md', DEEP], ['plot/SKILL.md']])
  })

  it('writes no part while the name of one is taken', async () => {
    const box = sandbox({ ...COUNT, ...PLOT, 'x-2.zip': 'earlier' })
    await expect(pack(box, [''], { split: true, targets: ['claude-upload'], output: 'x.zip' })).rejects.toThrow(/x-2/)
    expect(box.exists('x-1.zip')).toBe(false)
  })
})

describe('for other hosts', () => {
  it('names the archive as Gemini CLI needs', async () => {
    expect((await pack(sandbox(COUNT), ['count'], { targets: ['gemini'] })).names).toEqual(['count.skill'])
  })

  it('keeps to one Skill, its folder and 30 MB for an upload to Claude', async () => {
    const targets = ['claude-upload']
    const deep = sandbox({ ...COUNT, ...PLOT, [`count/${DEEP}`]: 'x' })
    expect(await pack(deep, [''], { targets })).toMatchObject({ faults: ['error archive/host-shape'], canSplit: true })
    expect((await pack(deep, ['count'], { targets: ['open-science', ...targets] })).refusal).toMatch(/Skill's folder/)
    expect((await pack(deep, ['count'], { targets })).entries).toEqual([['count/SKILL.md']])
    const large = await pack(sandbox({ ...COUNT, 'count/a.bin': Buffer.alloc(30e6) }), ['count'], { targets })
    expect(large).toMatchObject({ written: [], faults: ['error budget/skill-size'] })
  })
})

it("packs a Specialist under the app's name, without its earlier exports, and warns of Skills left behind", async () => {
  const profile = profileText({ skill_ids: ['count', 'plot'] })
  const box = sandbox({
    ...SPECIALIST,
    ...PLOT,
    'lab/specialist.json': profile,
    'lab/open-science-specialist-a-v0.1.0.zip': 'x',
  })
  expect(await pack(box, ['lab'])).toMatchObject({
    names: ['open-science-specialist-microbiologist-v1.0.0.zip'],
    entries: [['manifest.json', 'skills/count/SKILL.md', 'specialist.json']],
    faults: ['warning specialist/unknown-skill'],
  })
})

it('writes only what a preview finds installable, with the same files', async () => {
  const segment = fc.constantFrom('a', 'b c', '說明', '1', '__proto__', 'x!', 'scripts')
  const name = fc.constantFrom('a.txt', 'b.md', 'c.zip', '.env', 'SKILL.md', 'manifest.json', '7.bin', 'Thumbs.db')
  const path = fc
    .tuple(fc.array(segment, { maxLength: 9, size: 'max' }), name)
    .map(([folders, last]) => [...folders, last].join('/'))
  const bytes = fc.oneof(
    fc.uint8Array().map((array) => Buffer.from(array)),
    fc.tuple(fc.nat(700_000), fc.constantFrom('\0', 'ab\n')).map(([size, fill]) => Buffer.alloc(size, fill)),
  )
  const layouts = fc.constantFrom(
    ['count', COUNT, 'count'],
    ['', { ...COUNT, ...PLOT }, 'plot'],
    ['lab', SPECIALIST, 'lab/skills/count'],
  )
  const contentOf = (tree) => Object.fromEntries([...tree.files].map(([path, file]) => [path, file.digest()]))
  let written = 0
  await fc.assert(
    fc.asyncProperty(
      layouts,
      fc.array(fc.tuple(path, bytes), { maxLength: 4 }),
      async ([root, base, folder], extras) => {
        const box = sandbox({
          ...Object.fromEntries(extras.map(([path, data]) => [`${folder}/${path}`, data])),
          ...base,
        })
        const plan = await planPackage({ paths: [box.path(root)], output: box.path('out.zip'), split: true })
        const { written: archives } = await applyPlan(plan, { replace: false })
        for (const [index, { path }] of archives.entries()) {
          const { preview, judgement } = await previewArchive(path)
          expect(preview.installable).toBe(true)
          const packages = judgement.candidates.filter(({ report }) => report.owner === undefined)
          const unpacked = packages.flatMap(({ tree }) => {
            const { root, files } = tree()
            return [...files].map(([name, file]) => [`${root}/${name}`.slice(path.length + 2), file])
          })
          expect(contentOf({ files: unpacked })).toEqual(contentOf({ files: plan.archives[index].content }))
          written++
        }
      },
    ),
  )
  expect(written).toBeGreaterThan(50)
})

it('says what to do where no one archive can suit both hosts', () => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'count/1/2/3/4/5/6/7/8/a.txt': 'a' })
  const packaged = (...targets) => box.report('package', 'count', '--force', '--target', ...targets)
  expect(packaged('open-science', 'claude-upload').error).toContain('package the Skill once for each host')
  expect(['open-science', 'claude-upload'].map((target) => packaged(target).status)).toEqual([0, 0])
})

it.each([
  ['env/pyvenv.cfg', '"env/" is'],
  ['tools/py/conda-meta/history', '"tools/py/" is'],
  ['pyvenv.cfg', 'This folder itself is'],
])('warns that it packs the environment of %s', (file, start) => {
  const box = sandbox({ 'count/SKILL.md': skillText(), [`count/${file}`]: 'x', 'count/old-pyvenv.cfg.md': 'x' })
  const diagnostics = [{ code: 'files/environment', message: expect.stringContaining(start) }]
  expect(box.report('package', 'count')).toMatchObject({ status: 0, diagnostics })
})

it.each([
  ['inspect', 'count', '--format', 'requirements'],
  ['export', 'freezer.json'],
])('%s writes over no SKILL.md', (...command) => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'freezer.json': templateText() })
  expect(box.run(...command, '-o', 'count/SKILL.md', '--force').status).toBe(1)
  expect(box.text('count/SKILL.md')).toBe(skillText())
})
