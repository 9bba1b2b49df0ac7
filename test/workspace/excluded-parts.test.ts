import { expect, it } from 'vitest'
import { jsonText, manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const withExcluded = (pattern) =>
  sandbox({
    'count/SKILL.md': skillText('count', 'Read `references/old.md`.\n'),
    'count/references/old.md': '[Gone](gone.md)\n',
    'lab/manifest.json': manifestText(),
    'lab/specialist.json': profileText({ skill_ids: ['count'] }),
    'skillwright.json': jsonText({ exclude: [pattern], rules: { 'path/missing': 'error' } }),
  })

it.each(['references/', '.\\count\\references'])('gives every command the same answer with %j excluded', (pattern) => {
  const box = withExcluded(pattern)
  for (const command of ['check count', 'preview count', 'package count', 'export lab --skills count'])
    expect(box.report(...command.split(' '))).toMatchObject({ status: 0, diagnostics: [] })
})

it.each(['count/references', 'count/references/old.md'])('checks %s where it is named', (path) => {
  expect(withExcluded('references/').report('check', path).diagnostics).toMatchObject([{ code: 'path/missing' }])
})
