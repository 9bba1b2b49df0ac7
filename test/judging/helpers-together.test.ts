import { describe, expect, it } from 'vitest'
import { helperSample } from '../../server/src/skill/helpers/subject'
import { frontmatter, manifestText, profileText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const withHelper = (name, helper, written = name) =>
  Object.fromEntries(
    Object.entries(helperSample({ id: name, ...helper })).map(([path, text]) => [
      path.replace('audit/', `lab/${name}/`),
      path.endsWith('SKILL.md') ? frontmatter(`name: ${written}\ndescription: Does the work of ${name}.`) : text,
    ]),
  )

const helperFaults = (box, call) =>
  box
    .report(...call.split(' '))
    .diagnostics.filter(({ code }) => code.startsWith('helper/'))
    .map(({ severity, code }) => `${severity} ${code}`)

describe('a helper that needs one of another Skill', () => {
  const FILES = {
    ...withHelper('base'),
    ...withHelper('top', { dependencies: ['base'] }),
    'mine/manifest.json': manifestText(),
    'mine/specialist.json': profileText({ skill_ids: ['base', 'top'] }),
  }

  it('is known to every command that has the two in hand, and to none that has one', () => {
    const box = sandbox(FILES)
    const calls = [
      'check lab',
      'export mine --skills base,top',
      'package lab -o all.zip',
      'preview all.zip',
      'package lab --each -o each',
      'import all.zip --into library',
      'preview each/top.zip --against library',
      'add mine lab/base lab/top',
      'package mine -o mine.zip',
    ]
    for (const call of calls) expect([call, helperFaults(box, call)]).toEqual([call, []])
    expect(helperFaults(box, 'preview each/top.zip')).toEqual(['warning helper/dependency-unknown'])
  })

  it('is unknown where that Skill is refused', () => {
    const box = sandbox({ ...FILES, ...withHelper('base', { language: 'r' }) })
    expect(helperFaults(box, 'package lab --each -o each')).toContain('warning helper/dependency-unknown')
  })
})

describe('two helpers with one id', () => {
  const FILES = { ...withHelper('count', { id: 'util' }), ...withHelper('plot', { id: 'util' }) }

  it('get the later Skill of a bundle refused', () => {
    const box = sandbox(FILES)
    expect(box.report('preview', 'lab')).toMatchObject({
      verdict: 'partial',
      packages: [{ outcome: 'imports' }, { outcome: 'refused', cause: 'helper-taken' }],
    })
    expect(box.report('package', 'lab')).toMatchObject({ status: 1, error: expect.stringContaining('comes earlier') })
  })

  it('are a warning where each has an archive, or one is in the library', () => {
    const box = sandbox(FILES)
    expect(helperFaults(box, 'package lab --each -o each')).toEqual(Array(2).fill('warning helper/id-taken'))
    box.run('import', 'each/count.zip', '--into', 'library')
    expect(helperFaults(box, 'preview each/plot.zip --against library')).toEqual(['warning helper/id-taken'])
    expect(helperFaults(box, 'preview each/count.zip --against library')).toEqual([])
  })

  it('leave the name of the refused Skill free, and get its copy refused too', () => {
    const [first, second] = ['One', 'Two'].map((word) => frontmatter(`name: count\ndescription: ${word}.`))
    const under = (folder, text) => ({
      [`${folder}/SKILL.md`]: text,
      [`${folder}/open-science.json`]: FILES['lab/count/open-science.json'],
      [`${folder}/kernel.py`]: FILES['lab/count/kernel.py'],
    })
    const archive = rawZip({ ...under('a', first), ...under('b', second), ...under('c', second), 'd/SKILL.md': second })
    const { packages } = sandbox({ 'all.zip': archive }).report('preview', 'all.zip')
    expect(packages.map(({ installsAs }) => installsAs)).toEqual(['count', null, null, 'count-2'])
  })

  it('are not seen where an update moves a helper to another Skill', () => {
    const box = sandbox(withHelper('count', { id: 'util' }))
    box.run('import', 'lab', '--into', 'library')
    const next = { ...withHelper('plot', { id: 'util' }), 'lab/count/SKILL.md': FILES['lab/count/SKILL.md'] }
    box.write({ 'next.zip': rawZip(next) })
    expect(helperFaults(box, 'preview next.zip --against library')).toEqual([])
  })

  it('are not seen in one Skill whose name the app changes', () => {
    const box = sandbox(withHelper('count', {}, 'Count Cells'))
    expect([helperFaults(box, 'check lab'), helperFaults(box, 'package lab')]).toEqual([[], []])
  })
})
