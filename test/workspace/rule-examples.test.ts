import { describe, expect, it } from 'vitest'
import { automaticFix } from '../../server/src/core/diagnostic'
import { ALL_RULES } from '../../server/src/workspace/all-rules'
import { check, checkBox, fixed } from '../support/check'
import { diskCanHold } from '../support/disk'

it('gives each rule its own code, and a page', () => {
  const codes = ALL_RULES.map(({ code }) => code)
  expect(new Set(codes).size).toBe(codes.length)
  for (const { code, why } of ALL_RULES) {
    expect(code).toMatch(/^[a-z]+\/[a-z0-9]+(-[a-z0-9]+)*$/)
    expect(why, code).toMatch(/\.$/)
  }
})

// The examples that are archives are run by the importer's tests.
describe.each(ALL_RULES.filter(({ example }) => example && !example.preview && diskCanHold(example.bad)))(
  '$code',
  ({ code, example }) => {
    const { bad, good, targets } = example

    it('reports its bad example, and any automatic fix removes the fault', () => {
      const { diagnostics } = check(bad, targets)
      const own = diagnostics.filter((diagnostic) => diagnostic.code === code)
      expect(own).not.toEqual([])
      expect(diagnostics.map((diagnostic) => diagnostic.code)).not.toContain('check/failed')
      if (!own.every(automaticFix)) return
      const after = checkBox(fixed(bad, { unsafe: true, targets }), targets)
      expect(after.diagnostics.filter((diagnostic) => diagnostic.code === code)).toEqual([])
    })

    it('is quiet on its good example', () => {
      const { faults, diagnostics } = check(good, targets)
      expect(faults).toEqual([])
      expect(diagnostics.map((diagnostic) => diagnostic.code)).not.toContain(code)
    })
  },
)
