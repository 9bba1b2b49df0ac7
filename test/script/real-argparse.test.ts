// Generated parsers and command lines, judged by our rules and by Python's own argparse.
import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { running } from './support'

const PYTHON = ['python3', 'python'].find(
  (name) => spawnSync(name, ['-c', 'import argparse; argparse.BooleanOptionalAction']).status === 0,
)

const JUDGE = `
import contextlib, io, json, sys
answers = []
for script, words in json.load(sys.stdin):
    sys.argv = ["count.py"] + words
    said = io.StringIO()
    with contextlib.redirect_stderr(said), contextlib.suppress(SystemExit):
        exec(script, {})
    answers.append(said.getvalue().partition("error: ")[2])
print(json.dumps(answers))
`

const FLAGS = ['--in', '--input', '--input-dir', '--out', '--format', '--force', '--min_size', '-f', '-o', '-v', '-max']
const SUBCOMMANDS = ['list', 'drop', 'show']
const SHAPES = {
  '': 1,
  'action="store_true"': 0,
  'action="count"': 0,
  'action="append", choices=("a", "b")': 1,
  'choices=["a", "b"]': 1,
  'type=str.lower, choices=LETTERS': 1,
  'nargs=2, choices=["a", "b"]': 2,
  'nargs="?"': 1,
  'nargs="+", choices=["a", "b"]': 2,
  'action=argparse.BooleanOptionalAction': 0,
}

const option = fc.record({
  flag: fc.constantFrom(...FLAGS),
  shape: fc.constantFrom(...Object.keys(SHAPES)),
  way: fc.nat(3),
})
const options = fc
  .uniqueArray(option, { selector: ({ flag }) => flag, maxLength: 5 })
  .map((all) => all.filter(({ flag, shape }) => flag.startsWith('--') || !shape.includes('Boolean')))
const command = fc.record({
  options,
  positional: fc.constantFrom(undefined, undefined, '', ', choices=["a", "b"]'),
  abbreviates: fc.boolean(),
})
const parser = fc.record({ root: command, subcommands: fc.array(command, { maxLength: 3 }) })
const slip = fc.option(
  fc.record({
    at: fc.nat(),
    word: fc.constantFrom(
      ...FLAGS,
      ...SUBCOMMANDS,
      '--inp',
      '--fo',
      '--no-force',
      '--gone',
      '--format=c',
      '-x',
      '-vv',
      '-5',
      'c',
      'ls',
      'A',
    ),
  }),
  { freq: 4 },
)

let helpers = 0

function declare(name: string, { options, positional }) {
  const lines = options.map(({ flag, shape, way }) => {
    const adder = `add_${helpers++}`
    const words = `"${flag}", ${shape}`
    return [
      `${name}.add_argument(${words})`,
      `${name}.add_argument(\n    ${words}\n)`,
      `group = ${name}.add_argument_group("g")\ngroup.add_argument(${words})`,
      `def ${adder}(to):\n    to.add_argument(${words})\n${adder}(${name})`,
    ][way]
  })
  return positional === undefined ? lines : [...lines, `${name}.add_argument("item"${positional})`]
}

function scriptOf({ root, subcommands }) {
  const abbreviation = ({ abbreviates }) => `allow_abbrev=${abbreviates ? 'True' : 'False'}`
  return [
    'import argparse\nLETTERS = ["a", "b"]',
    `parser = argparse.ArgumentParser(${abbreviation(root)})`,
    ...declare('parser', root),
    ...(subcommands.length > 0 ? ['sub = parser.add_subparsers()'] : []),
    ...subcommands.flatMap((one, index) => [
      `p = sub.add_parser("${SUBCOMMANDS[index]}", aliases=["${SUBCOMMANDS[index][0]}s"], ${abbreviation(one)})`,
      ...declare('p', one),
    ]),
    'parser.parse_args()\n',
  ].join('\n')
}

/** A command line that uses every option, with at most one word put in or swapped. */
function wordsOf({ root, subcommands }, pick: number, change, swaps: boolean) {
  const use = ({ options, positional }) => [
    ...(positional === undefined ? [] : ['a']),
    ...options.flatMap(({ flag, shape }) => [flag, ...Array(SHAPES[shape]).fill('b')]),
  ]
  const index = pick % subcommands.length
  const words = [...use(root), ...(subcommands.length > 0 ? [SUBCOMMANDS[index], ...use(subcommands[index])] : [])]
  if (change) words.splice(change.at % (words.length + 1), swaps ? 1 : 0, change.word)
  return words
}

it.skipIf(!PYTHON)('reports only what argparse refuses, and nearly all that it refuses for such a reason', () => {
  const cases = fc
    .sample(fc.tuple(parser, fc.nat(), slip, fc.boolean()), fc.readConfigureGlobal().numRuns * 6)
    .map(([model, ...rest]) => [scriptOf(model), wordsOf(model, ...rest)] as const)
  const { stdout, stderr } = spawnSync(PYTHON, ['-c', JUDGE], {
    input: JSON.stringify(cases),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  expect(stderr).not.toContain('Traceback')
  const judged = JSON.parse(stdout).map((refusal: string, index: number) => {
    const [script, words] = cases[index]
    return {
      script,
      words: words.join(' '),
      refusal,
      found: running(words.join(' '), script).map(({ message }) => message),
    }
  })

  expect(judged.filter(({ refusal, found }) => found.length > 0 && refusal === '').slice(0, 3)).toEqual([])
  const ours = judged.filter(({ refusal }) => /invalid choice|unrecognized arguments:.* -+[a-z]/.test(refusal))
  const missed = ours.filter(({ found }) => found.length === 0)
  expect(Math.min(ours.length, judged.filter(({ refusal }) => refusal === '').length)).toBeGreaterThan(cases.length / 5)
  expect(missed.length).toBeLessThan(ours.length / 20)
})
