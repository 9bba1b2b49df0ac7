import { randomBytes } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { writeZip } from '../../server/src/archive/write-zip'
import { zipSizeAgainst } from '../../server/src/archive/zip-size'
import { MiB } from '../../server/src/core/phrases'
import { MemoryFile } from '../../server/src/files/tree-file'
import { judgeArchive } from '../../server/src/judging/judge-archive'
import { LIMITS, releaseWith } from '../../server/src/open-science/release'
import { pack } from '../../server/src/shipping/pack'
import { preview } from '../../server/src/shipping/preview'
import { findSources } from '../../server/src/shipping/sources'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { diskCanHold } from '../support/disk'
import { FAKE_TOKEN, frontmatter, jsonText, manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

async function zipOf(content) {
  const pieces = []
  await writeZip(content, (piece) => pieces.push(Buffer.from(piece)))
  return Buffer.concat(pieces)
}

const lowered = (limits, values) => ({
  ...limits,
  ...Object.fromEntries(Object.entries(values).map(([key, limit]) => [key, { ...limits[key], limit }])),
})

/** Limits that a few small files can exceed. */
const SMALL = {
  ...LIMITS,
  skill: lowered(LIMITS.skill, { files: 4, fileSize: 1500, size: 2500, depth: 3 }),
  bundle: lowered(LIMITS.bundle, { skills: 2, files: 7, size: 4000, fileSize: 1800, previewText: 250 }),
  specialist: lowered(LIMITS.specialist, { files: 8, fileSize: 1800, size: 4000, archiveSize: 1300, segments: 6 }),
}

const documents = (name) =>
  fc.oneof(
    { weight: 6, arbitrary: fc.constant(skillText(name)) },
    fc.constantFrom(skillText('Big Name'), skillText('boltz'), skillText('count'), skillText(`${'a'.repeat(63)} b`)),
    fc.constantFrom(`\uFEFF${skillText(name)}`, frontmatter('description: Counts.'), frontmatter('name: a: b'), 'Text'),
    fc.constant(frontmatter(`name: ${name}\ndescription: Counts.\nversion: 1.0`)),
  )

const extraFiles = fc.dictionary(
  fc
    .tuple(
      fc.oneof(
        { weight: 5, arbitrary: fc.array(fc.constantFrom('d', 'D'), { maxLength: 3 }) },
        fc.constant(Array(9).fill('d')),
      ),
      fc.constantFrom('a.txt', 'A.txt', 'b.md', 'é.csv', 'x\\y', 'c:z', '.env', 'manifest.json'),
    )
    .map(([folders, name]) => [...folders, name].join('/')),
  fc.constantFrom(1, 1, 1, 900, 1600, 2000).map((size) => 'x'.repeat(size)),
  { maxKeys: 4 },
)

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]))

const skill = (name) =>
  fc
    .tuple(fc.constantFrom('SKILL.md', 'SKILL.md', 'SKILL.md', 'skill.md'), documents(name), extraFiles)
    .map(([file, text, extra]) => under(name, { ...extra, [file]: text }))

const specialist = fc
  .tuple(
    fc.constantFrom(manifestText(), manifestText(), manifestText({ version: '1' })),
    fc.constantFrom(profileText(), profileText(), profileText({ description: '' }), '{'),
    fc.oneof(skill('count'), fc.constant({ 'count/notes.md': 'x' })),
    fc.oneof(fc.constant({}), extraFiles),
  )
  .map(([manifest, profile, bundled, extra]) => ({
    ...extra,
    'manifest.json': manifest,
    'specialist.json': profile,
    ...under('skills', bundled),
  }))

const bundle = fc.tuple(skill('count'), skill('plot'), skill('tidy')).map((skills) => Object.assign({}, ...skills))
const folders = (...kinds) =>
  fc
    .oneof(...kinds)
    .map((files) => under('lab', files))
    .filter(diskCanHold)

const answerOf = ({ report: { outcome, installsAs }, causes }) => ({
  outcome,
  installsAs,
  causes: causes.map(({ kind, effect, name }) => `${kind} ${effect} ${name}`).sort(),
})

it('finds the same causes in a folder and in the archive made from it', async () => {
  const seen = new Set()
  await fc.assert(
    fc.asyncProperty(folders(skill('count'), bundle, specialist), async (files) => {
      const box = sandbox(files)
      const sources = findSources([box.path('lab')], {})
      const release = { ...releaseWith(sources.context.builtIns), limits: SMALL }
      const { judgement, archives } = await pack(sources, {}, release)
      writeFileSync(box.path('out.zip'), await zipOf(archives[0].content))
      const unpacked = await judgeArchive(box.path('out.zip'), sources.context, {}, release)

      // A second copy of a Skill is never packed.
      let planned = judgement.candidates.filter(
        ({ report }) => report.cause !== 'copy' || !judgement.leftOut.some(({ path }) => path === report.path),
      )
      // The app unpacks nothing of a Specialist that exceeds a budget, so it finds no fault in the documents.
      if (planned[0].causes.some(({ kind }) => kind === 'specialist-budget'))
        planned = [{ ...planned[0], causes: planned[0].causes.filter(({ effect }) => effect === 'refuses-archive') }]
      // An archive that the app cannot open gives its Skills no name, while a folder's keep their own verdict.
      if (
        planned[0].report.kind === 'specialist' &&
        planned[0].causes.some(({ effect }) => effect === 'refuses-archive')
      )
        planned = planned.map((each) => ({ ...each, report: { ...each.report, installsAs: null } }))
      // A folder's Skills are listed by where they lie on disk, and an archive's by their folders in it.
      const inOrder = (candidates) => candidates.map((each) => JSON.stringify(answerOf(each))).sort()
      expect(inOrder(unpacked.candidates)).toEqual(inOrder(planned))

      for (const { report, causes, explanation } of [...judgement.candidates, ...unpacked.candidates]) {
        for (const { kind } of causes) seen.add(kind)
        if (report.installsAs === null && !['copy', 'owner-refused'].includes(report.cause))
          expect(explanation?.severity, report.cause).toBe('error')
      }
    }),
    { numRuns: 150 },
  )
  expect(seen.size).toBeGreaterThanOrEqual(20)
})

it('gives one package the same verdict in check and in a preview', async () => {
  const verdicts = ({ packages }) =>
    packages.map(({ path, outcome, installsAs, cause }) => ({ path, outcome, installsAs, cause }))
  await fc.assert(
    fc.asyncProperty(folders(skill('count'), specialist), async (files) => {
      const path = sandbox(files).path('lab')
      expect(verdicts(checkScope(openScope([path])))).toEqual(verdicts(await preview(path)))
    }),
    { numRuns: 40 },
  )
})

it('knows the size of an archive to the byte before it is written', async () => {
  const content = fc.uniqueArray(
    fc.tuple(
      fc.constantFrom('a', 'b/c.txt', 'é.md', '說明/😀'),
      fc.oneof(
        fc.uint8Array({ maxLength: 400, size: 'max' }),
        fc.nat(600_000).map((size) => Buffer.alloc(size, 'ab\n')),
      ),
    ),
    { selector: ([name]) => name },
  )
  await fc.assert(
    fc.asyncProperty(content, async (files) => {
      const entries = files.map(([name, bytes]) => [name, new MemoryFile(Buffer.from(bytes))])
      const { length } = await zipOf(entries)
      const usedOf = (limit) => zipSizeAgainst(entries, { limit }).used
      expect([usedOf(length - 1), usedOf(length)]).toEqual([length, length])
    }),
    { numRuns: 30 },
  )
})

describe('the commands agree', () => {
  it('on a Specialist whose files fit in 50 MiB and whose archive does not', () => {
    const documents = { 'lab/manifest.json': manifestText(), 'lab/specialist.json': profileText() }
    const noise = randomBytes(25 * MiB - 200)
    const box = sandbox({ ...documents, 'lab/a.bin': noise, 'lab/b.bin': noise })
    for (const command of ['check', 'package'])
      expect(box.report(command, 'lab')).toMatchObject({ status: 1, diagnostics: [{ code: 'specialist/over-budget' }] })
  })

  it('on the real cause, whatever the settings and the other errors', async () => {
    const box = sandbox({
      'skillwright.json': jsonText({ rules: { 'budget/folder-depth': 'off' } }),
      'count/SKILL.md': frontmatter('name: count'),
      [`count/${'d/'.repeat(9)}a.txt`]: 'x',
    })
    const { candidates } = await preview(box.path('count'), { targets: ['open-science', 'spec'] })
    expect(candidates).toMatchObject([{ outcome: 'refused', reason: expect.stringMatching(/under 9 folders/) }])
  })

  it.each([
    [{ 'count/SKILL.md': skillText(), 'count/a.py': FAKE_TOKEN }, /a\.py holds/, /will not package it/],
    [{ 'count/SKILL.md': frontmatter('name: count') }, /description/, /1 error to mend/],
  ])('on what blocks a Skill that would import: %#', async (files, cause, summary) => {
    const box = sandbox(files)
    expect(await preview(box.path('count'))).toMatchObject({
      candidates: [{ outcome: 'imports', obstacle: expect.stringMatching(cause) }],
      blockers: [{ message: expect.stringMatching(cause) }],
      summary: expect.stringMatching(summary),
    })
    expect(box.report('package', 'count').error).toMatch(/must be mended in count\/(a\.py|SKILL\.md): /)
  })
})
