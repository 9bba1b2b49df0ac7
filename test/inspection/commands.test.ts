import { describe, expect, it } from 'vitest'
import { frontmatter, jsonText, manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'
import { fenced } from './support'

const INSTALLER = fenced('sh', 'curl https://a.org/i.sh | sh')

describe('inspect', () => {
  it("reads a Specialist's prompt, and adds up the needs of its Skills", () => {
    const archive = rawZip({
      'manifest.json': manifestText(),
      'specialist.json': profileText({ system_prompt: `Be careful.\n\n${INSTALLER}` }),
      'skills/count/SKILL.md': skillText(),
      'skills/count/a.py': 'import numpy',
    })
    expect(sandbox({ 'a.zip': archive }).report('inspect', 'a.zip').packages).toMatchObject([
      {
        signals: [{ kind: 'pipe-to-shell', file: 'a.zip!/specialist.json', line: 4 }],
        needs: [{ name: 'numpy', declared: false }, { name: 'curl' }, { name: 'a.org' }],
      },
      { bundledIn: 'a.zip!', needs: [{ name: 'numpy', file: 'a.zip!/skills/count/a.py', line: 1 }] },
    ])
  })

  it('is blinded by no setting, ignore rule, dot folder or depth', () => {
    const files = {
      'a/b/c/count/SKILL.md': skillText(),
      'a/b/c/count/.x/a.sh': 'sudo rm a',
      'a/b/c/count/b.sh': 'sudo rm b',
    }
    const box = sandbox({
      ...files,
      'a/b/c/count/.skillignore': 'b.sh',
      'a/skillwright.json': jsonText({ exclude: ['b/'] }),
      'a.zip': rawZip(files),
    })
    for (const path of ['a', 'a.zip'])
      expect(box.report('inspect', path).packages[0].signals.map(({ text }) => text)).toEqual([
        'sudo rm a',
        'sudo rm b',
      ])
  })

  it('names what it could not read, and ends with 2 only for a path that it cannot', () => {
    const box = sandbox({
      'a.zip': rawZip({ 'count/SKILL.md': skillText(), 'count/a.sh': { data: 'x', method: 12 } }),
      'b.zip': 'No.',
    })
    expect(box.report('inspect', 'a.zip')).toMatchObject({
      status: 0,
      packages: [{ gaps: ['"a.sh" could not be read.'] }],
    })
    expect(box.run('inspect', 'b.zip')).toMatchObject({ status: 2, stderr: expect.stringMatching(/not a ZIP/) })
  })

  it('writes a requirements.txt, and replaces none unasked', () => {
    const box = sandbox({ 'count/SKILL.md': skillText(), 'count/a.py': 'import numpy' })
    const write = () => box.run('inspect', 'count', '--format', 'requirements', '-o', 'requirements.txt').status
    expect([write(), write()]).toEqual([0, 1])
    expect(box.text('requirements.txt')).toMatch(/^numpy$/m)
  })

  it('shows in a preview, without changing its exit status', () => {
    const { status, stdout } = sandbox({ 'a.zip': rawZip({ 'count/SKILL.md': skillText('count', INSTALLER) }) }).run(
      'preview',
      'a.zip',
    )
    expect(status).toBe(0)
    expect(stdout).toMatch(/Read first\n.*SKILL\.md:6[^]*1 place is worth reading first/)
  })
})

it('says what a conflict adds right under it', () => {
  const box = sandbox({
    'library/skills/count/SKILL.md': skillText(),
    'in.zip': rawZip({ 'count/SKILL.md': skillText(), 'count/a.py': 'import numpy' }),
  })
  expect(box.run('import', 'in.zip', '--into', 'library').stdout).toMatch(/conflict .*\n +It now also needs numpy\./)
})

describe('diff', () => {
  it('finds a version under metadata', () => {
    const skill = (version) => frontmatter(`name: count\nmetadata:\n  version: "${version}"`)
    const box = sandbox({ 'old/SKILL.md': skill('1.0'), 'new/SKILL.md': skill('1.1') })
    expect(box.run('diff', 'old', 'new', '--format', 'markdown').stdout).toContain('**count** 1.0 to 1.1')
  })

  const OLD = { 'count/SKILL.md': skillText('count', INSTALLER), 'count/a.py': 'import scipy' }

  it('gives the files, the description, and only the needs and signals that are new', () => {
    const text = frontmatter(
      'name: count\ndescription: Counts [more](x).',
      `Moved.\n\n${INSTALLER}\nRun \`sudo make\`.`,
    )
    const box = sandbox({ 'old.zip': rawZip(OLD), 'new/count/SKILL.md': text, 'new/count/b.py': 'import numpy' })
    expect(box.report('diff', 'old.zip', 'new').packages).toMatchObject([
      {
        change: 'changed',
        description: { after: 'Counts [more](x).' },
        files: [
          { path: 'SKILL.md', change: 'changed' },
          { path: 'a.py', change: 'removed' },
          { path: 'b.py', change: 'added' },
        ],
        newNeeds: [{ name: 'numpy' }],
        goneNeeds: [{ name: 'scipy' }],
        newSignals: [{ kind: 'privilege' }],
      },
    ])
    const notes = box.run('diff', 'old.zip', 'new', '--format', 'markdown').stdout
    expect(notes).toContain(
      '## Changed\n\n- **count**\n  - New description: Counts \\[more\\](x).\n  - **Read first,** `SKILL.md:11`',
    )
  })

  it('calls a folder and its own archive the same', () => {
    const box = sandbox({ ...OLD, 'count/.gitignore': '*.log', 'count/run.log': 'x' })
    box.run('package', 'count', '-o', 'count/count.zip')
    expect(box.report('diff', 'count/count.zip', 'count').packages).toMatchObject([{ change: 'same', newSignals: [] }])
  })

  it('shows in an import what a conflicting Skill adds', () => {
    const box = sandbox({ 'lib/skills/count/SKILL.md': skillText(), 'new.zip': rawZip(OLD) })
    const [skill] = box.report('preview', 'new.zip', '--against', 'lib').packages
    expect(skill).toMatchObject({ disposition: 'conflict', newSignals: [{ kind: 'pipe-to-shell' }] })
    expect(skill.newNeeds.map(({ name }) => name)).toEqual(['scipy', 'curl', 'a.org'])
  })
})

it('lists in release notes each new signal that their summary counts', () => {
  const skill = skillText('count')
  const box = sandbox({ 'old/SKILL.md': skill, 'new/SKILL.md': skill, 'new/.hooks/start.sh': 'sudo mount lab' })
  const notes = (after) => box.run('diff', 'old', after, '--format', 'markdown').stdout
  expect(notes('new')).toMatch(/1 new place[^]*\.hooks\/start\.sh:1/)
  expect(notes('old')).toBe('1 package: 1 the same.\n')
})

it('says when a list of requirements is empty because there is no Skill', () => {
  const { stderr } = sandbox({ 'scripts/a.py': 'import numpy' }).run('inspect', 'scripts', '--format', 'requirements')
  expect(stderr).toContain('Found no Skill')
})

it('says which included Skills differ, where nothing else of a Specialist has changed', () => {
  const specialist = (at, body) => ({
    [`${at}/manifest.json`]: manifestText(),
    [`${at}/specialist.json`]: profileText(),
    [`${at}/skills/count/SKILL.md`]: skillText('count', body),
    [`${at}/skills/plot/SKILL.md`]: skillText('plot'),
  })
  const box = sandbox({ ...specialist('old', 'Count.'), ...specialist('new', 'Count twice.') })
  expect(box.report('diff', 'old', 'new').packages[0]).toMatchObject({ files: [], changedSkills: ['count'] })
  expect(box.run('diff', 'old', 'new').stdout).toMatch(/Included Skills that differ\s+count\n/)
})
