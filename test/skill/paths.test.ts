import { mkdirSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { check, checkBox, fixed } from '../support/check'
import { skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const SHIPPED = {
  'count/scripts/count.py': 'print(1)',
  'count/references/media guide.md': 'Agar.',
  'count/references/units.md': 'CFU.',
  'count/data/plates.csv': 'a,b',
}
const saying = (body, more = {}) => ({ 'count/SKILL.md': skillText('count', `${body}\n`), ...SHIPPED, ...more })

describe('draws nothing for', () => {
  it.each([
    '[a](references/units.md#cfu "Units"), [b](./references/), [c](#top), [d](<references/media guide.md>), [e](references/media%20guide.md)',
    'Read references/media guide.md, then `references/media guide.md`.',
    'Run **scripts/count.py**, (scripts/count.py) or scripts/count.py:12.',
    '请运行scripts/count.py进行计数。',
    'Run `${CLAUDE_SKILL_DIR}/scripts/count.py` or `python "scripts/count.py"`.',
    '`scripts/<step>.py`, `scripts/*.py`, `scripts/step_{n}.py`, `scripts/$NAME.py`, `scripts/your_script.py`, `assets/...`',
    'See https://lab.example/scripts/a.py, /opt/tool/scripts/b.py, other-project/scripts/c.py and [d](www.lab.example/d.md).',
    'It saves the plot to `assets/plot.png`. Then `assets/table.csv` is generated.',
    'Run `python scripts/count.py data/mine.csv -o assets/result.png`.',
    '## Output files\n\n- `data/summary.csv`',
    'No path may hold ../ or `../`.',
    'The scripts/references split, and `assets/`, are optional.',
    'Write a link as [text](url), or as `[guide](guide.md)`.',
    '<!-- scripts/old.py, [old](old.md) -->',
    '```\nscripts/\n  scripts/gone.py\ncat references/gone.md\n![a](assets/gone.png)\n```',
    '```sh\ngit clone https://lab.example/tool\ncd tool\npython scripts/setup.py\n```',
    '[^1]: notes.md is a footnote, and A[1](x) is none.',
  ])('%j', (body) => expect(check(saying(body)).faults).toEqual([]))
})

describe('marks', () => {
  it.each([
    ['![Plate](assets/plate.png "A plate")', 'missing «assets/plate.png»'],
    ['[`scripts/gone.py`](scripts/gone.py#L3)', 'missing «scripts/gone.py»'],
    ['[Guide][g]\n\n[g]: references/gone.md', 'missing «references/gone.md»'],
    ['<img alt="Plate" src="assets/plate.png">', 'missing «assets/plate.png»'],
    ['| Step | `scripts/gone.py` |\n| --- | --- |', 'missing «scripts/gone.py»'],
    ['> Read references/gone.md.', 'missing «references/gone.md»'],
    ['To generate the report, run `scripts/report.py`.', 'missing «scripts/report.py»'],
    ['Load `data/strains.csv`.', 'missing «data/strains.csv»'],
    ['See `references/examples/`.', 'missing «references/examples/»'],
    ['1. Run:\n\n   ```\n   uv run scripts/gone.py --in data/x.csv\n   ```', 'missing «scripts/gone.py»'],
    ['```sh\n$ ./scripts/gone.sh\n```', 'missing «./scripts/gone.sh»'],
    ['```\npython "${CLAUDE_SKILL_DIR}/scripts/gone.py"\n```', 'missing «scripts/gone.py»'],
    ['Run `Scripts/Count.py`.', 'wrong-case «Scripts/Count.py»'],
    ['[Units](references\\units.md)', 'backslashes «references\\units.md»'],
    ['Run `.\\scripts\\count.py`.', 'backslashes «.\\scripts\\count.py»'],
    ['Run `../scripts/count.py`.', 'outside «../scripts/count.py»'],
    ['![Plate](C:\\Users\\lab\\plate.png)', 'outside «C:\\Users\\lab\\plate.png»'],
  ])('%j', (body, fault) => {
    expect(check(saying(body)).faults).toEqual([`warning path/${fault}`])
    const crlf = saying(body.replaceAll('\n', '\r\n'))
    expect(check(crlf).faults).toEqual([`warning path/${fault}`])
  })
})

it("resolves another file's paths from its folder or from the root", () => {
  const guide = 'See [a](units.md), `scripts/count.py`, [b](../data/plates.csv), [c](data/plates.csv) and [d](gone.md).'
  const { diagnostics } = check(saying('Read references/guide.md.', { 'count/references/guide.md': guide }))
  expect(diagnostics.filter(({ severity }) => severity === 'warning')).toMatchObject([
    { file: 'count/references/guide.md', marked: 'gone.md', subject: 'references/gone.md' },
  ])
})

it('fixes case and backslashes in the style of each mention', () => {
  const box = fixed(saying('[a](references/Media%20Guide.md#x) and `.\\scripts\\count.py`'))
  expect(box.text('count/SKILL.md')).toContain('[a](references/media%20guide.md#x) and `./scripts/count.py`')
})

it('offers the nearest file, a copy from the repository, and a new file', () => {
  const { diagnostics } = check(saying('Run `scripts/cuont.py`.', { 'scripts/cuont.py': 'print(2)' }))
  expect(diagnostics[0].fixes.map(({ title }) => title)).toEqual([
    'Change to scripts/count.py',
    'Copy in ../scripts/cuont.py',
    'Create scripts/cuont.py',
  ])
})

it('names the ignore rule that leaves a named file out', () => {
  const files = saying('Load `data/plates.csv`.', { '.git/HEAD': '', '.gitignore': '# data\ndata/\n' })
  const [diagnostic] = check(files).diagnostics
  expect(diagnostic).toMatchObject({ code: 'path/ignored', blocksWriting: 'sending' })
  expect(diagnostic.message).toContain('"data/" in ../.gitignore:2')
})

it('packages no Skill that names an ignored file, but imports one', () => {
  const box = sandbox(saying('Load `data/plates.csv`.', { 'count/.gitignore': 'data/\n' }))
  expect(box.run('package', 'count', '-o', 'count.zip').status).toBe(1)
  expect(box.run('import', 'count', '--into', 'library').status).toBe(0)
})

describe('a folder that is not packed', () => {
  const told = (body, more = {}, emptyFolder?) => {
    const box = sandbox(saying(body, more))
    if (emptyFolder) mkdirSync(box.path(emptyFolder))
    const faults = checkBox(box).diagnostics.filter(({ code }) => code.startsWith('path/'))
    return faults.map(({ message, fixes }) => [message, ...fixes.map(({ title }) => title)].join(' | '))
  }

  it.each([
    ['`references/data/`', 'This Skill\'s references folder has no folder "data"'],
    ['`references/raw/2024/`', 'This Skill\'s references/raw folder has no folder "2024"'],
    ['[these](examples/)', 'This Skill has no folder "examples"'],
    ['[these](assets/templates)', 'assets/templates is not in this Skill'],
  ])('is named with its place, and gets no fix that creates a file: %s', (path, problem) =>
    expect(told(`See ${path}.`)).toEqual([`${problem}, so the agent will not find it. Add it, or change the text.`]),
  )

  it.each(['`references/notes/`', '[these](references/notes)'])('is called empty only where it is: %s', (path) =>
    expect(told(`See ${path}.`, {}, 'count/references/notes')).toEqual([
      'references/notes is empty, and an empty folder is not packed, so the agent will not find it. Put a file there, or change the text.',
    ]),
  )

  it('is not blamed for the name of its .gitkeep', () =>
    expect(told('See `references/notes/`.', { 'count/references/notes/.gitkeep': '' })).toEqual([
      'references/notes will not be in the package, since it holds only files that are left out, such as references/notes/.gitkeep. Put another file there, or change the text.',
    ]))
})

it('warns of a path through the folder of a neighbour that will be renamed', () => {
  const files = (name) => ({
    'count/SKILL.md': skillText('count', 'Run `python ../plot/scripts/draw.py`.\n'),
    'plot/SKILL.md': skillText(name),
    'plot/scripts/draw.py': 'print(1)\n',
  })
  const severities = (name, targets?) =>
    check(files(name), targets).diagnostics.flatMap(({ code, severity }) => (code === 'path/outside' ? severity : []))
  expect([severities('plot'), severities('plot-tools'), severities('plot-tools', ['claude-code'])]).toEqual([
    ['info'],
    ['warning'],
    ['info'],
  ])
})
