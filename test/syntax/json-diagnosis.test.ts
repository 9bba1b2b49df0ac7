import fc from 'fast-check'
import { expect, it } from 'vitest'
import { SourceText } from '../../server/src/core/source-text'
import { JsonDocument } from '../../server/src/syntax/json'
import { diagnoseJson } from '../../server/src/syntax/json-diagnosis'

it('finds a fault in just the texts that JSON.parse refuses', () => {
  const slip = fc.constantFrom('', ...'",:{}[]\\\n\'/x“ 0')
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(), fc.nat(2), slip, (value, at, cut, inserted) => {
      const text = JSON.stringify(value, null, 1)
      const start = at % text.length
      const source = SourceText.of('/a.json', text.slice(0, start) + inserted + text.slice(start + cut))
      expect([...diagnoseJson(source)].length > 0).toBe(new JsonDocument(source).value === undefined)
    }),
    { numRuns: 2000 },
  )
})
