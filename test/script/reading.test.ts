import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { codeBlocksOf, inlineCodeAt } from '../../server/src/script/markdown-code'
import { PythonModule, descendants } from '../../server/src/script/python'
import { importsOf } from '../../server/src/script/python-imports'
import { topLevelNamesOf } from '../../server/src/script/python-names'
import { distributionOf, isStandardModule } from '../../server/src/script/python-packages'
import { readPlainStatement } from '../../server/src/script/python-plain'
import { callOf, stringOf } from '../../server/src/script/python-values'
import { requirementsIn } from '../../server/src/script/requirements'
import { commandsOfCode, commandsOfScript } from '../../server/src/script/shell'

describe.each(['\n', '\r\n'])('with %j for line ends', (eol) => {
  const lines = (...texts: string[]) => texts.join(eol) + eol

  it('finds imports in code, and none in strings or comments', () => {
    const module = new PythonModule(
      lines(
        '"""',
        'import no',
        '"""',
        'import os.path as p, json  # import nor',
        'from ..units import (a,  # one',
        '  b as c)',
        'try: import cv2; import yaml',
        'except ImportError: pass',
        'def f(x={1: ")"}):',
        '    from \\',
        '      Bio import *',
      ),
    )
    const found = importsOf(module).map((i) => [module.textOf(i), i.root, i.isTopLevel, i.isGuarded])
    expect(found).toEqual([
      ['os.path', 'os', true, false],
      ['json', 'json', true, false],
      ['..units', '', true, false],
      ['cv2', 'cv2', true, true],
      ['yaml', 'yaml', true, true],
      ['Bio', 'Bio', false, false],
    ])
    expect(importsOf(module)[2].names).toMatchObject([{ name: 'a' }, { name: 'b', alias: 'c' }])
  })

  it('lists the names at the top level', () => {
    const module = new PythonModule(
      lines(
        'import a.b',
        'c = d, e = 1, 2',
        'run(no=1)',
        'if c:',
        '  async def f(no):',
        '    nor = 1',
        'class G: no = 1',
      ),
    )
    const { names, isComplete } = topLevelNamesOf(module)
    expect([[...names.keys()], isComplete]).toEqual([['a', 'c', 'd', 'e', 'f', 'G'], true])
    expect(topLevelNamesOf(new PythonModule(lines('from a import *'))).isComplete).toBe(false)
    expect(topLevelNamesOf(new PythonModule(lines('a = (', 'b = 1'))).isComplete).toBe(false)
  })

  it('reads the commands of a fenced block through prompts and placeholders', () => {
    const text = lines('> ```bash', '> $ A=1 run <in file> "a b" \\', '>   $X > out | sort # no', '> ```')
    const [run, sort, ...more] = codeBlocksOf(text).flatMap(commandsOfCode)
    expect(run.words.map((word) => [text.slice(word.start, word.end), word.value, word.isLiteral])).toEqual([
      ['run', 'run', true],
      ['<in file>', '<in file>', false],
      ['"a b"', 'a b', true],
      ['$X', '$X', false],
    ])
    expect([run.assignments[0].text, run.pipesTo, more]).toEqual(['A=1', sort, []])
  })

  it('passes over a here-document, and enters a substitution', () => {
    const commands = commandsOfScript(lines('cat <<EOF', 'rm x', 'EOF', 'sh -c "$(curl x)"'))
    expect(commands.map(({ words, within }) => [words[0].value, within?.words[0].value])).toEqual([
      ['cat', undefined],
      ['sh', undefined],
      ['curl', 'sh'],
    ])
  })

  it('finds blocks, inline code and requirements', () => {
    const text = lines('````md', '```py', '```', '````', 'A `b` c ``d ` e``.', '', '1. ~~~ Python', '   x')
    expect(codeBlocksOf(text).map(({ language }) => language)).toEqual(['md', 'python'])
    expect(['b', 'c', 'e`'].map((mark) => inlineCodeAt(text, text.indexOf(mark))?.text)).toEqual([
      'b',
      undefined,
      'd ` e',
    ])
    const listed = requirementsIn(
      lines('# no', '-r more.txt', 'numpy>=1 # why', ' cv2', 'No packages needed', 'git+https://x'),
    )
    expect(listed.map(({ name, rest }) => name + rest)).toEqual(['numpy>=1', 'cv2'])
  })
})

it('reads the arguments of a call', () => {
  const module = new PythonModule('p.add("a\\n" r"\\b", f"{x}", k=1, **more)')
  const [call] = descendants(module.tree()).flatMap((node) => callOf(module, node) ?? [])
  expect([call.name, [...call.keywords.keys()], call.isOpen]).toEqual(['add', ['k'], true])
  expect(call.positional.map((node) => stringOf(module, node))).toEqual(['a\n\\b', undefined])
})

it('knows what there is to install', () => {
  expect(['json', 'numpy'].map(isStandardModule)).toEqual([true, false])
  expect(['sklearn', 'numpy'].map(distributionOf)).toEqual(['scikit-learn', 'numpy'])
})

it("reads a plain statement into the parser's own tree", () => {
  const token = fc.constantFrom(
    ...'a b.c f( ( ) [ ] { } , , : = - 1 2.5 "x" r"\\" \'\'\'y\'\'\' f"{z}" True None in print * .'.split(' '),
    ' # no\n',
  )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b.c', '-1', '2.5e-3', '"x\\n"', "'y' b'z'", 'True', 'None', '"""a"b"""', 'match', 'type'),
      fc
        .tuple(
          fc.constantFrom('f(', 'a.g(k=', '(', '[', '{"k": '),
          fc.array(tie('value'), { maxLength: 3 }),
          fc.constantFrom('', ',', ' # no\n'),
        )
        .map(
          ([open, items, last]) =>
            open + items.join(', ') + last + (open.includes('(') ? ')' : open === '[' ? ']' : '}'),
        ),
    ),
  }))
  const statement = fc.oneof(
    fc.tuple(fc.constantFrom('', 'x = ', 'self.x = ', 'return '), value).map((parts) => parts.join('')),
    fc.array(token, { maxLength: 5 }).map((tokens) => `f(${tokens.join(' ')})`),
    fc.constantFrom('import a.b as c, d', 'from .a import (b as c,\n d,)', 'from a import b', 'import a b'),
  )
  const read = fc.sample(statement, fc.readConfigureGlobal().numRuns * 10).flatMap((code) => {
    const plain = readPlainStatement(code, 0)
    if (plain) expect([plain], code).toEqual(new PythonModule(`${code}\n`).tree().children)
    return plain ?? []
  })
  expect(read.length).toBeGreaterThan(fc.readConfigureGlobal().numRuns)
})
