import fc from 'fast-check'
import { FAILSAFE_SCHEMA, load } from 'js-yaml'
import { expect, it } from 'vitest'
import { builtInsWith } from '../../server/src/core/built-ins'
import { automaticFix } from '../../server/src/core/diagnostic'
import { EMPTY_CATALOG } from '../../server/src/core/package'
import { applyEdits } from '../../server/src/core/source-text'
import { TARGETS } from '../../server/src/core/target'
import { treeOf } from '../../server/src/files/file-tree'
import { MemoryFile } from '../../server/src/files/tree-file'
import { loadSkill } from '../../server/src/judging/judge-folder'
import { frontmatter, skillText } from '../support/samples'

function judge(text, targets = ['open-science']) {
  const tree = treeOf('/lab/count', [
    ['SKILL.md', new MemoryFile(text)],
    ['scripts/count.py', new MemoryFile('')],
  ])
  return loadSkill(tree).check({ targets, builtIns: builtInsWith(), catalog: EMPTY_CATALOG })
}

/** The format's own steps, with nothing of ours in them. */
function fieldsByTheContract(text) {
  const lines = text.replace(/\r\n?/g, '\n').split('\n')
  const end = lines.findIndex((line, index) => index > 0 && line.startsWith('---'))
  try {
    const map = lines[0] === '---' && end > 0 ? load(lines.slice(1, end).join('\n'), { schema: FAILSAFE_SCHEMA }) : {}
    const flat = (value) =>
      Array.isArray(value) ? value.filter((item) => typeof item === 'string') : typeof value === 'string' ? [value] : []
    const entries = map && typeof map === 'object' ? Object.entries(map) : []
    return Object.fromEntries(
      entries
        .filter(([, value]) => flat(value).length > 0)
        .map(([key, value]) => [key.toLowerCase(), flat(value).join(', ')]),
    )
  } catch {
    return {}
  }
}

const pieces = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 10 }).map((list) => list.join(''))
const SYMBOLS = [
  ': ',
  ':',
  ' #',
  '#',
  '"',
  "'",
  '\\',
  '[',
  ']',
  '{',
  '}',
  '*',
  '&',
  '!',
  '|',
  '>',
  '%',
  '@',
  '`',
  '- ',
  ', ',
  '：',
  '?',
]
const value = pieces('plate', 'é🧫', ' ', 'Use when', ...SYMBOLS)
const block = pieces(
  'name: count\n',
  'Name:',
  'description: ',
  'metadata:\n  ',
  'plate',
  '\n',
  '\r\n',
  '\r',
  '\n  ',
  '\t',
  '---',
  ...SYMBOLS,
)
const markdown = pieces(
  'scripts/',
  'count.py',
  '../',
  '\\',
  '](',
  '[',
  ')',
  '<',
  '>',
  '`',
  '```\n',
  '\n',
  '\r',
  ' ',
  'python ',
  '%',
  '<img src="',
  '<!--',
  '$1',
)

it('reads any block as the contract does, and explains each refusal', () => {
  const property = fc.property(block, block, (head, tail) => {
    const text = frontmatter(head + tail)
    const { packages, diagnostics } = judge(text)
    const { name, description } = fieldsByTheContract(text)
    expect(packages[0]).toMatchObject({ name: name?.trim() || null, description: description ?? null })
    if (packages[0].installsAs === null) expect(diagnostics.map(({ severity }) => severity)).toContain('error')
  })
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 1500) })
})

it('finishes every rule on damaged text, for every host, with places inside the text', () => {
  const property = fc.property(block, markdown, markdown, (lines, body, more) => {
    for (const text of [frontmatter(lines, body), skillText('count', body + more)]) {
      for (const { code, message, range, fixes } of judge(text, [...TARGETS]).diagnostics) {
        expect(code, message).not.toBe('check/failed')
        for (const { start, end } of [
          range,
          ...fixes.flatMap(({ edits = [] }) => edits.map((edit) => edit.range)),
        ].filter(Boolean)) {
          expect(0 <= start.offset && start.offset <= end.offset && end.offset <= text.length).toBe(true)
        }
      }
    }
  })
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 800) })
})

it('settles each fix, removes its diagnostic, and changes no other value', () => {
  const property = fc.property(value, fc.constantFrom('\n', '\r\n'), (description, eol) => {
    const [head, tail] = [`---\n# ours\nname: count\ndescription: `, `\nlicense:   MIT\n---\nSteps.  \n`].map((part) =>
      part.replaceAll('\n', eol),
    )
    let text = head + description + tail
    const fixable = () => judge(text).diagnostics.filter(automaticFix)
    for (let round = 0; fixable().length > 0; round++) {
      expect(round).toBeLessThan(4)
      const [diagnostic] = fixable()
      text = applyEdits(text, automaticFix(diagnostic).edits)
      expect(judge(text).diagnostics.map(({ message }) => message)).not.toContain(diagnostic.message)
      expect(text.startsWith(head.trimEnd()) && text.endsWith(tail)).toBe(true)
    }
    if (text !== head + description + tail)
      expect(fieldsByTheContract(text)).toMatchObject({ name: 'count', license: 'MIT' })
  })
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 1500) })
})

// A pattern that is quadratic would take hours on these, far past the runner's limit.
it.each([
  '](',
  '[',
  '`',
  'scripts/',
  'scripts/a.py ',
  '../',
  '$1',
  ' ',
  '-',
  '<img ',
  '> ',
  '- ',
  '\\',
  '"',
  ': ',
  '*a ',
  'sk-',
  '.',
  '\n',
  '#',
])('ends on a long line of %j', (unit) => {
  const line = (length) => unit.repeat(length / unit.length)
  for (const text of [
    skillText('count', `${line(1_000_000)} scripts/gone.py`),
    frontmatter(`name: count\ndescription: a${line(200_000)}: b`),
    line(1_000_000),
  ]) {
    expect(judge(text, [...TARGETS]).packages).toHaveLength(1)
  }
})
