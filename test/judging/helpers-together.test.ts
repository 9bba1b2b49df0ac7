import { describe, expect, it } from 'vitest'
import { helperSample } from '../../server/src/skill/helpers/subject'
import { frontmatter, manifestText, profileText } from '../support/samples'
import { sandbox } from '../support/sandbox'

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

  it('are not seen in one Skill whose name the app changes', () => {
    const box = sandbox(withHelper('count', {}, 'Count Cells'))
    expect([helperFaults(box, 'check lab'), helperFaults(box, 'package lab')]).toEqual([[], []])
  })
})
