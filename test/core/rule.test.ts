import { expect, it } from 'vitest'
import { wholeFile } from '../../server/src/core/diagnostic'
import { limitReached, runRules } from '../../server/src/core/rule'
import { Settings, applySettings } from '../../server/src/workspace/settings'

const page = { severity: 'warning', summary: '', why: '' }
const finding = { at: wholeFile('/lab/SKILL.md'), message: 'Found.' }

it('reports a rule that throws as a failed check, which no setting hides, and runs the others', () => {
  const broken = {
    ...page,
    code: 'test/broken',
    check() {
      throw new Error('no luck')
    },
  }
  const diagnostics = runRules(
    [broken, { ...page, code: 'test/fine', check: () => [finding] }],
    undefined,
    '/lab/SKILL.md',
  )
  const settings = new Settings('/lab/skillwright.json', { rules: { 'check/failed': 'off' } })
  expect(applySettings(diagnostics, settings).diagnostics).toMatchObject([
    { code: 'check/failed', severity: 'error', message: expect.stringMatching(/test\/broken.*no luck/) },
    { code: 'test/fine' },
  ])
})

const many = (count) =>
  runRules([{ ...page, code: 'test/many', check: () => Array(count).fill(finding) }], undefined, '')

it('lists 200 findings of a rule without a remark', () => {
  expect(many(200).map(({ code }) => code)).toEqual(Array(200).fill('test/many'))
})

it('puts a finding that no setting hides in place of the 201st', () => {
  const settings = new Settings('/lab/skillwright.json', { rules: { 'test/many': 'off', 'check/limit': 'off' } })
  expect(applySettings(many(500), settings).diagnostics).toMatchObject([{ code: 'check/limit', severity: 'warning' }])
})

it('raises that finding with the rule, and never lowers it', () => {
  const severityUnder = (level) =>
    applySettings(many(201), new Settings('/lab/skillwright.json', { rules: { 'test/many': level } })).diagnostics.at(
      -1,
    ).severity
  expect([severityUnder('error'), severityUnder('info')]).toEqual(['error', 'warning'])
})

it('lets no comment hide a cap that a rule reached', () => {
  const at = { ...finding.at, silences: ['test/capped', 'check/limit'] }
  const diagnostics = runRules(
    [{ ...page, code: 'test/capped', check: () => [limitReached(at, 'Stopped.')] }],
    undefined,
    '',
  )
  expect(applySettings(diagnostics, Settings.DEFAULT).diagnostics).toMatchObject([
    { code: 'check/limit', severity: 'error' },
  ])
})
