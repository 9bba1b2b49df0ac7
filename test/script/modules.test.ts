import { describe, expect, it } from 'vitest'
import { applyFileAction } from '../../server/src/workspace/file-actions'
import { check, checkBox, fixed } from '../support/check'
import { skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { fenced, findings, marked } from './support'

describe('an example that imports', () => {
  const FILES = {
    'scripts/main.py':
      'import json\nSIZE: int = 1\ntry:\n    from x import fast\nexcept ImportError:\n    pass\nclass Counter:\n    def run(self): pass\n',
    'scripts/open.py': 'from x import *\n',
    'scripts/empty.py': '',
    'scripts/plots/bar.py': 'x = 1\n',
  }
  it.each([
    ['from scripts.main import (Counter as C,\n  SIZE, json, fast)', []],
    ['from scripts import main, plots\nimport scripts.plots.bar\nfrom scripts.main import *', []],
    ['from scripts.open import any\nfrom scripts.empty import any', []],
    ['from scripts.your_module import x\nfrom scripts.<name> import y\nfrom scripts.main import ...', []],
    ['# from scripts.gone import x\n"from scripts.gone import x"\nfrom src.gone import x', []],
    ['>>> from scripts.main import run, Counter', ['run']],
    ['import scripts.gone\nfrom scripts import lost', ['scripts.gone', 'lost']],
  ])('%j', (code, expected) => expect(marked(fenced(code, 'python'), FILES)).toEqual(expected))

  it('counts in inline code, and is pointed to the module that has the name', () => {
    const [{ fixes }] = findings('Use `from scripts.counter import Counter`.', FILES)
    expect(fixes).toMatchObject([{ title: 'Change to scripts.main', safety: 'unsafe' }])
  })

  it('draws nothing in a Skill that has no such folder', () => {
    expect(marked(fenced('from scripts.gone import x', 'python'), {})).toEqual([])
  })
})

describe('requirements.txt', () => {
  const found = (text: string, others = {}) =>
    findings('Count.', { 'requirements.txt': text, ...others }).map(
      ({ severity, code, marked }) => `${severity} ${code} ${marked}`,
    )

  it('reports what pip cannot install', () => {
    expect(found('json\ndataclasses\nPIL>=9\nmain\n', { 'scripts/main.py': 'x = 1' })).toEqual([
      'warning requirements/standard-library json',
      'info requirements/standard-library dataclasses',
      'warning requirements/import-name PIL',
      'warning requirements/own-module main',
    ])
  })

  it('leaves alone what it can', () => {
    const text = '# json\nenum34\ntyping; python_version < "3.5"\nbs4\ncv2 @ file:///cv2\n-e .\nscanpy\n'
    expect(found(text, { 'scripts/scanpy.py': 'import scanpy' })).toEqual([])
  })

  it("loses a stand-in's version with its name", () => {
    const files = { 'count/SKILL.md': skillText(), 'count/requirements.txt': 'sklearn==0.0.post12\n' }
    expect(fixed(files, { unsafe: true }).text('count/requirements.txt')).toBe('scikit-learn\n')
  })

  it('is fixed with its line ends and comments kept', () => {
    const box = fixed(
      { 'count/SKILL.md': skillText(), 'count/requirements.txt': 'json\r\ncv2>=4  # images\r\nyaml\r\npyyaml\r\nre' },
      { unsafe: true },
    )
    expect(box.text('count/requirements.txt')).toBe('opencv-python>=4  # images\r\npyyaml\r\n')
  })
})

describe('a script that imports what an ignore rule leaves out', () => {
  const faultsOf = (code, ignored = 'lib/\nlocal.py\n/main.py\n/random.py\ndata/') =>
    check({
      'count/SKILL.md': skillText(),
      'count/.gitignore': ignored,
      'count/scripts/main.py': code,
      'count/scripts/local.py': 'x = 1\n',
      'count/main.py': 'x = 1\n',
      'count/random.py': 'x = 1\n',
      'count/lib/units.py': 'x = 1\n',
      'count/data/a.csv': '1\n',
    }).faults

  it.each([
    ['from lib import units', 'lib'],
    ['import lib.units', 'lib.units'],
    ['import local', 'local'],
    ['from . import local', '.'],
    ['from ..lib.units import x', '..lib.units'],
  ])('is warned of %j', (code, module) => {
    expect(faultsOf(code)).toEqual([`warning script/import-ignored «${module}»`])
    expect(faultsOf(code, 'data/')).toEqual([])
  })

  it.each([
    'try:\n    import local\nexcept ImportError:\n    pass',
    'import data, main, random',
    'from lib import gone',
  ])('is not warned of %j', (code) => expect(faultsOf(code)).toEqual([]))
})

it('brings back only the Python files of an ignored folder', () => {
  const box = sandbox({
    'count/SKILL.md': skillText(),
    'count/run.py': 'from lib import gaps\n',
    'count/.gitignore': 'lib/\n*.csv',
    ...Object.fromEntries(['gaps.py', 'deep/more.py', 'patients.csv'].map((name) => [`count/lib/${name}`, '\n'])),
  })
  applyFileAction(checkBox(box).diagnostics.find(({ code }) => code === 'script/import-ignored').fixes[0].action)
  const packed = box.report('preview', 'count', '--files').files.map(({ path }) => path.slice('count/'.length))
  expect(packed).toEqual(['SKILL.md', 'lib/deep/more.py', 'lib/gaps.py', 'run.py'])
})

it.each([
  ["python3 - <<'PY'\nfrom scripts.gone import run\nPY", ['scripts.gone']],
  ['python << EOF\r\nfrom scripts.count import gone\r\nEOF\r', ['gone']],
  ['python -c "from scripts.gone import run; run()"', ['scripts.gone']],
  ['python -c "from scripts.count import run; run()"', []],
  ['cd ~/tool\npython -c "from scripts.gone import run"', []],
  ['python3 -u - "$file" <<EOF\nfrom scripts.gone import run\nEOF', ['scripts.gone']],
  ['python -c "from scripts.count import $NAME"', []],
  ['# python -c "from scripts.gone import run"', []],
  ['docker run lab python -c "from scripts.gone import run"', []],
  ['git clone https://lab.example/tool\n```\n\n```bash\npython -c "from scripts.gone import run"', []],
  ['python -c "from scripts.gone import run"\ncd ~/tool', ['scripts.gone']],
  ['cat > job.py <<EOF\nfrom scripts.gone import run\nEOF', []],
])('reads the Python that a command is given: %j', (command, expected) =>
  expect(marked(fenced(command), { 'scripts/count.py': 'def run():\n    pass\n' })).toEqual(expected),
)
