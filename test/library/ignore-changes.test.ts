import { expect, it } from 'vitest'
import { manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const specialist = (folder, skills, id = 'lab') => ({
  [`${folder}/manifest.json`]: manifestText({ id }),
  [`${folder}/specialist.json`]: profileText({ name: id, skill_ids: skills }),
})

it.each([
  { '.gitignore': '*.log\nlab/skills/count/data/' },
  { '.gitignore': '*.log', 'lab/.skillignore': 'data/\n*.tmp' },
])('warns that a Skill which moves out of its Specialist leaves a line behind: %j', (ignoreFiles) => {
  const box = sandbox({
    '.git/HEAD': '',
    ...ignoreFiles,
    ...specialist('lab', ['count']),
    'lab/skills/count/SKILL.md': skillText(),
    'lab/skills/count/.gitignore': '*.tmp',
    ...Object.fromEntries(['data/patients.csv', 'run.log', 'a.tmp'].map((name) => [`lab/skills/count/${name}`, '1'])),
  })
  expect(box.report('remove', 'lab', '--dry-run').warnings).toEqual([
    expect.stringContaining(', "data/" will no longer be ignored'),
  ])
})

it('warns that an incoming ignore file lacks a line which hides a file', () => {
  const incoming = { ...specialist('lab', ['count']), 'lab/skills/count/SKILL.md': skillText() }
  const box = sandbox({
    'next.zip': rawZip({ ...incoming, 'lab/skills/count/.gitignore': '/*.log\n' }),
    'library/skills/count/SKILL.md': skillText(),
    'library/skills/count/.gitignore': '*.log\npatients.csv\n',
    'library/skills/count/patients.csv': '1',
    'library/skills/count/run.log': '1',
  })
  expect(box.report('preview', 'next.zip', '--against', 'library').warnings).toEqual([
    expect.stringContaining(', "patients.csv" will no longer be ignored'),
  ])
})

it.each(['add lab count', 'import count --into library'])(
  '%s warns of a file that is ignored where it lands',
  (call) => {
    const box = sandbox({
      '.git/HEAD': '',
      '.gitignore': 'data/',
      ...specialist('lab', []),
      'count/SKILL.md': skillText(),
      'count/.skillignore': '!data/codons.csv',
      'count/data/codons.csv': '1',
    })
    expect(box.report(...call.split(' '))).toMatchObject({
      status: 0,
      warnings: [expect.stringContaining('names "data/codons.csv", so')],
    })
  },
)

it("names the copy's folder where a Specialist outside Git ignores a file of it", () => {
  const box = sandbox({
    ...specialist('lab', []),
    'lab/.gitignore': '*.csv',
    'count/SKILL.md': skillText(),
    'count/a.csv': '1',
  })
  expect(box.report('add', 'lab', 'count').warnings).toEqual([expect.stringContaining('In lab/skills/count, ')])
})

it.each([
  [{ 'skills/.skillignore': '*.csv' }, 'an ignore file names "a.csv"'],
  [{ 'lab/.skillignore': '*.csv', 'skills/count/SKILL.md': skillText() }, 'goes to the backup, and with it "a.csv"'],
])('says what an included Skill loses when its Specialist is removed (%#)', (files, warning) => {
  const included = { 'lab/skills/count/SKILL.md': skillText(), 'lab/skills/count/a.csv': '1' }
  const box = sandbox({ ...specialist('lab', ['count']), ...included, ...files })
  expect(box.report('remove', 'lab', '--dry-run').warnings).toEqual([expect.stringContaining(warning)])
})
