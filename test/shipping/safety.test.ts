import { appendFileSync, readdirSync, rmSync, truncateSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { planPackage } from '../../server/src/shipping/plan'
import { preview } from '../../server/src/shipping/preview'
import { applyPlan } from '../../server/src/shipping/write-archives'
import { FAKE_TOKEN, jsonText, manifestText, profileText, skillText, templateText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const planOf = (box, more = {}) => planPackage({ paths: [box.path('count')], folder: box.root, ...more })
const write = async (box, output) => applyPlan(await planOf(box, { output: box.path(output) }), { replace: true })

describe('a file that changes after the check', () => {
  const LOG = 'a line\n'.repeat(20_000)
  const changes = {
    'keeps its size': (box) => box.write({ 'count/log.txt': `${FAKE_TOKEN}\n${LOG}`.slice(0, LOG.length) }),
    'is deleted': (box) => rmSync(box.path('count/log.txt')),
  }

  it.each(Object.keys(changes))('stops the archive when it %s', async (how) => {
    const box = sandbox({ 'count/SKILL.md': skillText(), 'count/log.txt': LOG })
    const plan = await planOf(box)
    changes[how](box)
    await expect(applyPlan(plan, { replace: false })).rejects.toThrow('count/log.txt changed after it was checked')
    expect(readdirSync(box.root)).toEqual(['count'])
  })

  it('stops the archive when that happens during the write', async () => {
    const box = sandbox({ 'count/SKILL.md': skillText(), 'count/log.txt': LOG })
    const plan = await planOf(box)
    const [, file] = plan.archives[0].content.find(([name]) => name.endsWith('log.txt'))
    const read = file.read.bind(file)
    file.read = (limit) => (changes['keeps its size'](box), read(limit))
    await expect(applyPlan(plan, { replace: false })).rejects.toThrow('changed after it was checked')
    expect(readdirSync(box.root)).toEqual(['count'])
  })
})

it('searches a file that is too large for a check before it is packed', async () => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'count/atlas.h5': '' })
  truncateSync(box.path('count/atlas.h5'), 65 * 2 ** 20)
  appendFileSync(box.path('count/atlas.h5'), FAKE_TOKEN)
  const plan = await planOf(box, { targets: ['codex'] })
  expect(plan.summary.preview.diagnostics.map(({ code }) => code)).toContain('files/not-read')
  await expect(applyPlan(plan, { replace: false })).rejects.toThrow('count/atlas.h5 holds a GitHub token')
})

describe('an archive', () => {
  const FILES = {
    'count/SKILL.md': skillText(),
    'count/.env': 'A=1',
    'count/.gitignore': 'data/',
    'count/data/a.csv': 'x',
    'count/assets/report.docx': rawZip({ 'word/document.xml': 'x' }),
    'plot/SKILL.md': skillText('plot'),
    'freezer.json': templateText(),
    'skillwright.json': '{}',
  }

  it.each(Object.keys(FILES))('never replaces %s', async (file) => {
    const box = sandbox(FILES)
    await expect(write(box, file)).rejects.toThrow('was not replaced')
    expect(box.bytes(file)).toEqual(Buffer.from(FILES[file]))
  })

  it.skipIf(process.platform === 'win32')('never replaces one through a link', async () => {
    await expect(write(sandbox({ ...FILES, 'out.zip': { linkTo: 'count/.env' } }), 'out.zip')).rejects.toThrow(
      'was not replaced',
    )
  })

  it.each(['count/out.zip', 'count/out.bin', 'notes.txt'])('can be written twice as %s', async (file) => {
    const box = sandbox({ ...FILES, 'notes.txt': 'x' })
    await write(box, file)
    expect((await write(box, file)).written).toHaveLength(1)
  })

  it('of an export never replaces a Skill that it holds', () => {
    const box = sandbox({
      'expert/manifest.json': manifestText(),
      'expert/specialist.json': profileText({ skill_ids: ['plot'] }),
      'skills/plot/SKILL.md': skillText('plot'),
    })
    const { status, stderr } = box.run('export', 'expert', '-o', 'skills/plot/SKILL.md', '--force')
    expect([status, stderr, box.text('skills/plot/SKILL.md')]).toEqual([
      1,
      expect.stringContaining('was not replaced'),
      skillText('plot'),
    ])
  })
})

describe('a preview', () => {
  const FILES = {
    'theirs/count/SKILL.md': skillText('count', 'Read [this](references/gone.md).\n'),
    'theirs/count/run.py': `TOKEN = "${FAKE_TOKEN}"`,
    'theirs/extra/Plot/SKILL.md': skillText('plot'),
  }

  it('says what the settings hid', () => {
    const settings = jsonText({ exclude: ['extra/'], rules: { 'files/secret': 'off', 'path/missing': 'info' } })
    const box = sandbox({ ...FILES, 'theirs/skillwright.json': settings })
    const { hidden, summary } = box.report('preview', 'theirs')
    expect(hidden.folders).toEqual(['theirs/extra'])
    expect(hidden.rules).toContainEqual({ code: 'files/secret', severity: 'warning', shownAs: null, count: 1 })
    expect(summary).toContain('hid 1 fault, lowered the severity of 1 fault and kept 1 folder from being searched')
    expect(box.run('preview', 'theirs').stdout).toMatch(
      /Hidden by settings\n.*path\/missing: 1 warning, shown as a hint/s,
    )
  })

  it('says nothing of settings that hid nothing', async () => {
    const box = sandbox({ ...FILES, 'theirs/skillwright.json': jsonText({ rules: { 'path/missing': 'error' } }) })
    const { hidden, summary } = await preview(box.path('theirs'))
    expect([hidden, /settings/i.test(summary)]).toEqual([{ rules: [], folders: [] }, false])
  })
})
