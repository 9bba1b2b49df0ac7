import { describe, expect, it } from 'vitest'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { check } from '../support/check'
import { frontmatter, manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const described = (name, description = `Does ${name}.`, body = 'Steps.\n') =>
  frontmatter(`name: ${name}\ndescription: ${description}`, body)
const found = (files, code) => check(files).diagnostics.filter((diagnostic) => diagnostic.code === code)

describe('a repeated description', () => {
  const CODE = 'advice/description-repeated'

  it('is a hint on each later Skill, whatever its case and spacing', () => {
    const files = { 'a/SKILL.md': described('a', 'Plots it.'), 'b/SKILL.md': described('b', 'plots  it.') }
    expect(found(files, CODE)).toMatchObject([{ file: 'b/SKILL.md', severity: 'info', marked: 'plots  it.' }])
  })

  it('is nothing in a copy of one Skill', () =>
    expect(found({ 'x/a/SKILL.md': described('a'), 'y/a/SKILL.md': described('a') }, CODE)).toEqual([]))

  it('follows an edit to the other Skill', () => {
    const box = sandbox({ 'a/SKILL.md': described('a'), 'b/SKILL.md': described('b') })
    const scope = openScope([box.root])
    const hintsAfter = (description) => {
      scope.workspace.setContent(`${box.root}/a/SKILL.md`, described('a', description))
      return checkScope(scope).diagnostics.filter(({ code }) => code === CODE).length
    }
    expect([hintsAfter('Does b.'), hintsAfter('Does a.')]).toEqual([1, 0])
  })
})

const specialist = (skills, more) => ({
  'lab/manifest.json': manifestText({ id: 'lab' }),
  'lab/specialist.json': profileText({ skill_ids: skills }),
  ...more,
})

describe('a Skill that sends the agent to one that its Specialist lacks', () => {
  const CODE = 'specialist/skill-left-behind'
  const OTHERS = { 'gram-stain/SKILL.md': described('gram-stain'), 'plot/SKILL.md': described('plot') }
  const count = (body) => described('count', 'Counts.', body)
  const SENDING = count('Use `gram-stain`, then the plot skill, then `gram-stain` again.\n')

  it('draws one hint that names them all', () => {
    const [hint, ...rest] = found(specialist(['count'], { ...OTHERS, 'lab/skills/count/SKILL.md': SENDING }), CODE)
    expect([hint.file, hint.marked, hint.fixes.length, rest]).toEqual([
      'lab/skills/count/SKILL.md',
      'gram-stain',
      2,
      [],
    ])
    expect(hint.message).toContain('"gram-stain" and "plot"')
  })

  it('draws it on the list where the Skill is not bundled', () =>
    expect(found(specialist(['count'], { ...OTHERS, 'count/SKILL.md': SENDING }), CODE)).toMatchObject([
      { file: 'lab/specialist.json', marked: '"count"' },
    ]))

  it.each([
    [['count', 'gram-stain', 'plot'], SENDING],
    [['count'], count('Do a gram-stain, and call `plot`.\n')],
  ])('draws nothing with %j', (skills, text) =>
    expect(found(specialist(skills, { ...OTHERS, 'lab/skills/count/SKILL.md': text }), CODE)).toEqual([]),
  )
})

describe('a Skill of the same bundle', () => {
  const skills = (folder, link) => ({
    [`${folder}/count/SKILL.md`]: skillText('count', `See [plot](../plot/${link}).\n`),
    [`${folder}/count/a.sh`]: '. "$(dirname "$0")/../plot/env.sh"\n',
    [`${folder}/plot/SKILL.md`]: described('plot'),
    [`${folder}/plot/env.sh`]: 'A=1\n',
  })
  const outside = ({ diagnostics }) => diagnostics.flatMap(({ code }) => (code.includes('outside') ? code : []))

  it('is not outside in a Specialist, unless it lacks the file', () => {
    expect(outside(check(specialist(['count', 'plot'], skills('lab/skills', 'SKILL.md'))))).toEqual([])
    expect(outside(check(specialist(['count', 'plot'], skills('lab/skills', 'gone.md'))))).toEqual(['path/outside'])
  })

  it('is not outside in an archive of Skills', () => {
    const box = sandbox(skills('all', 'SKILL.md'))
    expect(outside(box.report('preview', 'all'))).toEqual([])
    box.run('package', 'all', '-o', 'all.zip')
    expect(outside(box.report('preview', 'all.zip'))).toEqual([])
  })
})
