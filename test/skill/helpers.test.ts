import { spawnSync } from 'node:child_process'
import { describe, expect, it } from 'vitest'
import { exportProblem, loadFaultsOf } from '../../server/src/open-science/helpers/loading'
import { ALLOWED_BUILT_INS, ALLOWED_MODULES, WITHHELD_BUILT_INS } from '../../server/src/open-science/helpers/sandbox'
import { PythonModule } from '../../server/src/script/python'
import { check } from '../support/check'
import { skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const GAPS = 'def gaps(table):\n    import pandas\n    print(table)\n'
const helper = (changes = {}) => ({
  id: 'audit',
  language: 'python',
  interfaceRevision: 1,
  implementation: 'kernel.py',
  exports: ['gaps'],
  ...changes,
})
const skill = (helpers, kernel: string | Buffer = GAPS, name = 'audit') => ({
  [`${name}/SKILL.md`]: skillText(name),
  [`${name}/kernel.py`]: kernel,
  [`${name}/open-science.json`]: JSON.stringify({ schemaVersion: 1, helpers }, null, 2),
})

const FAILS = [
  ['import numpy as np', 'numpy'],
  ['from __future__ import annotations', '__future__'],
  ['import math, collections.abc', 'collections.abc'],
  ['from . import units', '.'],
  ['print("loaded")', 'print'],
  ['DIGITS = max(1, round(2.5))', 'round'],
  ['HERE = __file__', '__file__'],
  ['class Gap(RuntimeError):\n    pass', 'RuntimeError'],
  ['class Gap:\n    @property\n    def size(self): return 1', 'property'],
  ['class Gap:\n    import os', 'os'],
  ['def f(kinds=frozenset()):\n    pass', 'frozenset'],
  ['try:\n    import numpy\nexcept ImportError:\n    numpy = None', 'numpy'],
  ['def table():\n    import csv\n    return 1\nTABLE = table()', 'csv'],
  ['if hasattr(1, "real"):\n    pass', 'hasattr'],
  ['SIZES = [x for x in iter([1])]', 'iter'],
]
const LOADS = [
  'import math, re\nfrom collections import Counter\nWORD = re.compile("a")',
  '"""import os"""\n# print(1)',
  'if __name__ == "__main__":\n    import sys\n    print(sys.argv)',
  'try:\n    import numpy\nexcept Exception:\n    numpy = None',
  'try:\n    import numpy\nexcept:\n    pass',
  'show = lambda x: print(x)',
  'STYLE = dict(type=1, format=2)',
  'def f(id, type=None):\n    return id\nA = f(1)',
  'class Gap:\n    type = 1\n    kind = type\n    def __init__(self):\n        super().__init__()',
  'def round(x):\n    return x\nA = round(1)',
  'A = [id for id in (1, 2)]\nB = 1 or print(1)\nC = 1 if True else open("a")',
  'def f(quick):\n    if quick:\n        return 1\n    import os\nA = f(True)',
  'def f():\n    import os\n    yield 1\nA = f()',
  'for id in (1, 2):\n    A = id',
]

describe("a helper's top level", () => {
  const faultsIn = (code) => loadFaultsOf(new PythonModule(code)).map(({ start, end }) => code.slice(start, end))

  it.each(FAILS)('fails with %j', (code, marked) => {
    expect(faultsIn(code)).toEqual([marked])
    expect(faultsIn(code.replaceAll('\n', '\r\n'))).toEqual([marked])
  })

  it.each(LOADS)('loads with %j', (code) => expect(faultsIn(code)).toEqual([]))

  it.skipIf(spawnSync('python3', ['--version']).status !== 0)('is judged as real Python runs it', () => {
    const runner = `
import builtins, json, sys
modules, names, withheld, samples = json.load(sys.stdin)
def guarded(name, g=None, l=None, parts=(), level=0):
    if level or name not in modules: raise ImportError(name)
    return __import__(name)
def loads(code):
    offered = {name: getattr(builtins, name) for name in names + ['__build_class__']}
    try: exec(code, {'__builtins__': dict(offered, __import__=guarded), '__name__': 'helper'})
    except (ImportError, NameError): return False
    return True
print(json.dumps([loads(code) for code in samples]))`
    const samples = [...FAILS.map(([code]) => code), ...LOADS]
    const input = JSON.stringify([[...ALLOWED_MODULES], [...ALLOWED_BUILT_INS], [...WITHHELD_BUILT_INS], samples])
    const { stdout } = spawnSync('python3', ['-c', runner], { input, encoding: 'utf8' })
    expect(JSON.parse(stdout)).toEqual(samples.map((code) => faultsIn(code).length === 0))
  })
})

it.each([
  ['def gaps(): pass', undefined],
  ['class gaps: pass', undefined],
  ['gaps = lambda: 1', undefined],
  ['from math import floor as gaps', undefined],
  ['from math import *', undefined],
  ['gaps = None\ndef gaps(): pass', undefined],
  ['def outer():\n    def gaps(): pass', 'absent'],
  ['', 'absent'],
  ['gaps = {"a": 1}', 'not-callable'],
  ['import math as gaps', 'not-callable'],
])('judges the export in %j', (code, problem) => expect(exportProblem(new PythonModule(code), 'gaps')).toBe(problem))

describe('a Skill with helpers', () => {
  it('imports, with unknown keys, a byte order mark and no list of dependencies', () => {
    const files = skill([helper({ note: 'x', dependencies: null })])
    files['audit/open-science.json'] = `\uFEFF${files['audit/open-science.json']}`
    expect(check(files)).toMatchObject({ faults: [], installs: ['audit'] })
  })

  it.each([
    [skill([helper({ language: 'r' })]), 'json/invalid-value «"r"»'],
    [skill([helper({ implementation: './kernel.py' })]), 'json/invalid-value «"./kernel.py"»'],
    [skill([helper({ exports: [] })]), 'json/invalid-value «[]»'],
    [skill([helper({ exports: ['gaps', 'gaps'] })]), 'json/repeated-item «"gaps"»'],
    [skill([null]), 'json/invalid-value «null»'],
    [skill([helper({ implementation: 'Kernel.py' })]), 'helper/file «"Kernel.py"»'],
    [skill([helper()], Buffer.from(`# \xb5g\n${GAPS}`, 'latin1')), 'helper/file «"kernel.py"»'],
    [{ ...skill([helper()]), 'audit/.gitignore': '*.py' }, 'helper/file «"kernel.py"»'],
    [skill([helper({ exports: ['gap'] })]), 'helper/export «"gap"»'],
    [skill([helper(), helper({ id: 'more' })], `import os\n${GAPS}`), 'helper/top-level «os»'],
    [skill([helper(), helper()]), 'helper/id-taken «"audit"»'],
    [skill([helper({ id: 'figure-style' })]), 'helper/id-taken «"figure-style"»'],
    [
      skill([helper({ dependencies: ['more'] }), helper({ id: 'more', dependencies: ['audit'] })]),
      'helper/dependency-cycle «"more"»',
    ],
  ])('is refused for fault %#', (files, fault) =>
    expect(check(files)).toMatchObject({ faults: [`error ${fault}`], installs: [null] }),
  )

  it('is refused alike by check, package and the preview of an archive', () => {
    const box = sandbox(skill([helper()], `import os\n${GAPS}`))
    expect([box.run('check').status, box.run('package', 'audit', '-o', 'a.zip').status]).toEqual([1, 1])
    expect(box.exists('a.zip')).toBe(false)
    expect(box.report('preview', 'audit').packages).toMatchObject([{ installsAs: null }])
  })

  it('draws nothing for a host that does not read the file', () =>
    expect(check(skill([helper({ language: 'r' })]), ['codex']).faults).toEqual([]))

  it.each([
    [{}, {}, ['helper/id-taken «"audit"»', 'helper/id-taken «"audit"»']],
    [{ dependencies: ['plot'] }, { id: 'plot' }, []],
    [{ dependencies: ['plto'] }, { id: 'plot' }, ['helper/dependency-unknown «"plto"»']],
    [
      { dependencies: ['plot'] },
      { id: 'plot', dependencies: ['audit'] },
      ['helper/dependency-cycle «"plot"»', 'helper/dependency-cycle «"audit"»'],
    ],
  ])('among others is only warned: %j and %j', (own, other, faults) =>
    expect(check({ ...skill([helper(own)]), ...skill([helper(other)], GAPS, 'plot') })).toMatchObject({
      faults: faults.map((fault) => `warning ${fault}`),
      installs: ['audit', 'plot'],
    }),
  )
})
