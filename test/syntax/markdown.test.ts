import fc from 'fast-check'
import { expect, it } from 'vitest'
import { markdownContexts, parsedContexts } from '../../server/src/syntax/markdown'

const TEXT = ['a/b', 'a/b', '`a/b`', '# a/b', '[x](a/b)', '[x]: a/b', '[x]:', '1. item', '===', 'x\u2028```']
const FENCES = ['```', '```', '```', '```sh', '````', '~~~', '``` `', '```\u00a0']
const HTML = ['<div>', '</div>', '<img src="a/b">', '<b>a/b</b>', '<pre>', '</pre>', '<SCRIPT>', '</script>', '<style']
const MORE_HTML = ['<!--', '-->', '<!-- a/b -->', '<?php', '?>', '<!DOCTYPE', '<![CDATA[', ']]>', '<textarea>']
const PREFIXES = [' ', '  ', '  ', '   ', '    ', '\t', '- ', '-  ', '1. ', '> ']

const oneOf = (...weighted) =>
  fc.oneof(...weighted.map(([weight, items]) => ({ weight, arbitrary: fc.constantFrom(...items) })))
const line = fc.tuple(
  oneOf([3, ['']], [2, PREFIXES]),
  oneOf([5, ['']], [5, TEXT], [5, FENCES], [2, [...HTML, ...MORE_HTML]]),
)

function expectSameAsWhole(text) {
  const [bySection, whole] = [markdownContexts(text, 0), parsedContexts(text, 0)]
  for (const { index } of text.matchAll(/a\/b/g)) expect(bySection(index)).toEqual(whole(index))
}

it('finds in a section what a parse of the whole text finds', () => {
  const property = fc.property(fc.array(line, { maxLength: 12, size: 'max' }), (lines) =>
    expectSameAsWhole(`${lines.map((parts) => parts.join('')).join('\n')}\n\n[x](a/b)\n\n\`\`\`\n\n[x](a/b)`),
  )
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 1500) })
})

it.each([
  '<pre>\n\n```\n</pre>\n\n```\n\na/b\n```\n\n[x](a/b)',
  '<div>\n```\n\n```\n\n[x](a/b)',
  '-  ```\n   ```\n x\n   ```\n\n[x](a/b)',
])('is not misled by the fences in %j', expectSameAsWhole)
