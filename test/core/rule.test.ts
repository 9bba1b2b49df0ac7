import { expect, it } from 'vitest'
import { wholeFile } from '../../server/src/core/diagnostic'
import { runRules } from '../../server/src/core/rule'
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

it('says so where it stops listing', () => {
  const diagnostics = runRules([{ ...page, code: 'test/many', check: () => Array(500).fill(finding) }], undefined, '')
  expect(diagnostics).toHaveLength(200)
  expect(diagnostics.at(-1).message).toContain('stops after 200')
})
