import fc from 'fast-check'
import { expect, it } from 'vitest'
import { markdownContexts, parsedContexts } from '../../server/src/syntax/markdown'

const LINES = [
  '',
  '',
  '',
  'a/b',
  '`a/b`',
  '# a/b',
  '- a/b',
  '1. item',
  '  a/b',
  '    a/b',
  '> a/b',
  '[x](a/b)',
  '<div>',
  '<!--',
  '-->',
  '<!-- a/b -->',
]
const FENCES = ['```', '```', '```sh', '````', '~~~', '  ```', '  ```', '   ```sh', '    ```', '- ```', '> ```']

it('finds in a section what a parse of the whole text finds', () => {
  const property = fc.property(
    fc.array(fc.constantFrom(...LINES, ...FENCES), { maxLength: 16, size: 'max' }),
    (lines) => {
      const text = lines.join('\n')
      const [bySection, whole] = [markdownContexts(text, 0), parsedContexts(text, 0)]
      for (const { index } of text.matchAll(/a\/b/g)) expect(bySection(index)).toEqual(whole(index))
    },
  )
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 3000) })
})
