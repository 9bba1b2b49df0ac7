import { expect, it, vi } from 'vitest'
import { DiskFile } from '../../server/src/files/disk-file'
import { pathMissing } from '../../server/src/skill/rules/path-missing'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { jsonText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const OFF = { 'path/missing': 'off' }

it.each([
  ['every rule is asked for', {}, undefined, true],
  ['another rule is asked for', {}, ['skill/yaml-syntax'], false],
  ['the settings turn it off', { rules: OFF }, undefined, false],
  [
    'an override turns it on again',
    { rules: OFF, overrides: [{ paths: ['count'], rules: { 'path/missing': 'warning' } }] },
    undefined,
    true,
  ],
])('runs a rule only if its findings can show: %s', (_, settings, rules, runs) => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'skillwright.json': jsonText(settings) })
  const spy = vi.spyOn(pathMissing, 'check')
  checkScope(openScope([box.root], { rules }))
  expect(spy.mock.calls.length > 0).toBe(runs)
  spy.mockRestore()
})

it.each([
  ['path/missing', ['SKILL.md', 'units.md']],
  ['files/line-ends', ['SKILL.md', 'units.md', 'count.py']],
])('reads only the files that %s needs', (rule, read) => {
  const box = sandbox({
    'count/SKILL.md': skillText(),
    'count/references/units.md': 'CFU.',
    'count/scripts/count.py': 'print(1)',
  })
  const spy = vi.spyOn(DiskFile.prototype, 'read')
  checkScope(openScope([box.root], { rules: [rule] }))
  expect(spy.mock.contexts.flatMap(({ path }) => /\w+\.\w+$/.exec(path) ?? [])).toEqual(read)
  spy.mockRestore()
})

it('checks a namesake again only when an edit makes the two alike or different', () => {
  const box = sandbox({ 'a/count/SKILL.md': skillText(), 'b/count/SKILL.md': skillText() })
  const { workspace } = openScope([box.root])
  const concernsOther = (text) => {
    workspace.check(box.path('b/count'))
    workspace.setContent(box.path('a/count/SKILL.md'), text)
    return workspace.stale.has(box.path('b/count'))
  }
  const edits = [skillText('count', 'One.'), skillText('count', 'One more.'), skillText(), skillText('plot')]
  expect(edits.map(concernsOther)).toEqual([true, false, true, true])
})
