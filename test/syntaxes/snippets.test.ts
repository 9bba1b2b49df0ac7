import { expect, it } from 'vitest'
import { snippetText } from '../../server/src/authoring/suggestion'
import { TARGETS } from '../../server/src/core/target'
import json from '../../snippets/json.json'
import skill from '../../snippets/skill.json'
import { check } from '../support/check'

const inserted = ({ body }) => snippetText(body.join('\n').replace(/\$\{TM_DIRECTORY.*?\/\/\}/, 'count'))

it('gives a Skill with no fault for any host', () => {
  const files = {
    'count/SKILL.md': Object.values(skill).map(inserted).join('\n\n'),
    'count/references/guide.md': '',
    'count/scripts/run.py': '',
  }
  expect(check(files, TARGETS)).toMatchObject({ faults: ['warning marketplace/licence «---»'], installs: ['count'] })
})

it('gives a Specialist with no fault', () => {
  const files = {
    'a/specialist.json': inserted(json.Specialist),
    'a/manifest.json': inserted(json['Specialist manifest']),
  }
  expect(check(files)).toMatchObject({ faults: [], installs: ['my-specialist'] })
})

it.each(Object.keys(json).filter((name) => name.includes('Connector')))('gives a %s with no fault', (name) => {
  expect(check({ 'a.json': inserted(json[name]) })).toMatchObject({ faults: [], installs: ['my-server'] })
})
