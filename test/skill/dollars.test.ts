import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { check, fixed } from '../support/check'
import { DESCRIPTION, frontmatter } from '../support/samples'
import { sandbox } from '../support/sandbox'

const document = (body) => frontmatter(`name: count\ndescription: ${DESCRIPTION}`, body)
const saying = (body) => ({ 'count/SKILL.md': document(body) })
const block = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`
const dollars = (body, targets?) =>
  check(saying(body), targets).diagnostics.filter(({ code }) => code === 'skill/dollar-eaten')
const marks = (body, targets?) => dollars(body, targets).map(({ marked }) => marked)
const afterFix = (body) => fixed(saying(body), { unsafe: true }).text('count/SKILL.md')

it('marks every place that the loader replaces, and no other', () => {
  expect(marks('From $45,000 to $2.5M, not $500K, $1M, $5k or $1_a.\n\nOr \\$7 and $5万.')).toEqual([
    '$45,000',
    '$2.5M',
    '$7',
    '$5',
  ])
})

it("follows Claude Code's own rules", () => {
  expect(marks('Use $0, \\$1, \\\\$2 and $3000.', ['claude-code'])).toEqual(['$0', '$2'])
  expect(marks('Use $0.', ['codex', 'gemini', 'spec'])).toEqual([])
  expect(dollars('Use \\$1.', ['open-science', 'claude-code'])[0].hosts).toEqual({ 'open-science': 'warning' })
})

it.each([
  ['Up to $45,000 (\\$10.5), $0.01 USD or $50-$200.', 'Up to USD 45,000 (USD 10.5), 0.01 USD or USD 50-USD 200.'],
  ['Give $1-$12, between $5 and $50, and $20.', 'Give $1-$12, between $5 and $50, and USD 20.'],
  ["Run `awk '{print $10}' a.sam`.", "Run `awk '{print $(10)}' a.sam`."],
  ...[
    [
      'bash',
      "awk -F'\\t' -v n=$1 '!/^#/ {print substr($0,1,100)}' $10",
      "awk -F'\\t' -v n=${1} '!/^#/ {print substr($(0),1,100)}' ${10}",
    ],
    ['sh', 'awk "{print \\$2, $1}" x', 'awk "{print \\$(2), ${1}}" x'],
    ['bash', "n=$(cut -f1 <in.tsv> | gawk '\n  {s += $3}\n')", "n=$(cut -f1 <in.tsv> | gawk '\n  {s += $(3)}\n')"],
    [
      'bash',
      'BAM=$1\nfor x in $2; do echo "it\'s $3" > $4.txt; done',
      'BAM=${1}\nfor x in ${2}; do echo "it\'s ${3}" > ${4}.txt; done',
    ],
    ['', "$ awk '$5 > 30' a", "$ awk '$(5) > 30' a"],
    ['awk', '{ print $12 }', '{ print $(12) }'],
  ].map(([language, before, after]) => [block(language, before), block(language, after)]),
])('rewrites %j in its own language', (before, after) => {
  expect(afterFix(before)).toBe(document(after))
  expect(afterFix(before.replaceAll('\n', '\r\n'))).toBe(document(after.replaceAll('\n', '\r\n')))
})

it.each([
  block('r', 'cost <- "$45"'),
  block('perl', 'print $10;'),
  block('latex', 'It costs \\$45,000.'),
  block('js', "text.replace(/(a)/, '$10')"),
  block('python', 'run("awk \'{print $1}\'")'),
  block('', 'Total: $45,000'),
  block('bash', "perl -pe 's/(a)/$1/' x | sed -n '$10p;s/x/$1/'  # about $45"),
  block('bash', 'awk \'{print "$10"} /a$1/\' x'),
  block('bash', 'echo "Cost: $45.00"'),
  '    print $10\n',
  'Replace it with `$10`.',
  'Keep $10^{-5}$, $0.05$ and $$20 + x$$.',
  'It costs HK$45.',
  'In awk, $10 is the sequence.',
  'Deploy to $1.',
  'See [it](https://example.org/$10).',
])('marks %j and leaves it as it is', (body) => {
  expect(marks(body)).not.toEqual([])
  expect(afterFix(body)).toBe(document(body))
})

it('offers the whole file in one fix, without the lines that a comment silences', () => {
  const [first] = dollars('Pay $10.\n<!-- skillwright-disable-next-line skill/dollar-eaten -->\nPay $20.\n\nPay $30.')
  expect(first.fixes.map(({ safety, edits }) => [safety, edits.length])).toEqual([
    ['unsafe', 1],
    ['manual', 2],
  ])
})

describe('a baseline', () => {
  const run = (box, ...flags) => box.run('check', '--strict', ...flags, 'known.json').status

  it.each([3, 300])('of the first release, with one entry for the file, covers its %i places', (count) => {
    const known = readFileSync(new URL('version-1-baseline.json', import.meta.url), 'utf8')
    const box = sandbox({ ...saying('Pay $45. '.repeat(count)), 'known.json': known })
    expect(run(box, '--baseline')).toBe(0)
    box.write({ 'other/SKILL.md': document('Pay $45.').replace('count', 'other') })
    expect(run(box, '--baseline')).toBe(1)
  })

  it.each([3, 300])('of today, with %i places, does not cover one more', (count) => {
    const box = sandbox(saying('Pay $45. '.repeat(count)))
    run(box, '--write-baseline')
    expect(run(box, '--baseline')).toBe(0)
    box.write(saying('Pay $45. '.repeat(count + 1)))
    expect(run(box, '--baseline')).toBe(1)
  })
})
