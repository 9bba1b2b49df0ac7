import { describe, expect, it } from 'vitest'
import { check, fixed } from '../support/check'
import { frontmatter, skillText } from '../support/samples'

const saying = (body, more = {}) => ({ 'count/SKILL.md': skillText('count', `${body}\n`), ...more })
const SCRIPT = { 'count/scripts/count.py': 'print(1)' }
const shell = (command) => `\`\`\`sh\n${command}\n\`\`\``
const codes = (files) => check(files).diagnostics.map(({ severity, code }) => `${severity} ${code}`)

describe('a path that leads nowhere', () => {
  it.each([
    ['a folder that the Skill lacks', 'Run `scripts/tests.sh` if there is one, and heed `assets/schema.json`.', {}],
    ['an order after talk of a project', 'Open the project. Run `scripts/tests.sh`.', {}],
    ['a variable in capitals', shell('python SCRIPTS/report.py'), SCRIPT],
    ['a cloned tool', `Clone the caller. Then:\n\n${shell('python scripts/call.py')}`, SCRIPT],
    ['the list of a cloned tool', 'Use a clone of https://lab.example/tool.\n\n## Files\n\n- `scripts/call.py`', {}],
    ['a file that the agent writes', `Create \`scripts/repro.py\`.\n\n${shell('python scripts/repro.py')}`, SCRIPT],
    ['a file that a command writes', shell('cat > scripts/a.py <<EOF\nEOF\npython scripts/a.py'), SCRIPT],
    ["the user's project", 'In your own repository, run `scripts/tests.py`.', SCRIPT],
    ['a kind of file that the folder lacks', 'GATK has `scripts/call.R` for this.', SCRIPT],
    ['a sample of a workflow', '```yaml\nrun: python scripts/lint.py\n```', SCRIPT],
    ['a numbered pattern', 'Read [it](prompts/phaseN.md) and `prompts/phaseN.md`.', { 'count/prompts/phase1.md': 'x' }],
    ['a text about Skills', `${'Keep SKILL.md short. '.repeat(5)}Add \`references/finance.md\`.`, {}],
    [
      'a named Skill beside this one',
      'Use `scripts/plot.py` from the plot skill.',
      { ...SCRIPT, 'plot/SKILL.md': skillText('plot'), 'plot/scripts/plot.py': 'print(2)' },
    ],
    ["another Skill's reference", "The schema is in the build skill's `references/schema.md`.", {}],
    ['a reference in another Skill', 'Read `references/schema.md` in the `build` skill.', {}],
    ['a file that the user adds to the Skill', 'Put your key in `~/.claude/skills/count/key.json`.', {}],
    ['another folder of that name', 'Read `~/.config/my-skills/count/notes.md` and `docs/skills/count/skill.md`.', {}],
    ['a file that may be absent', 'If `${CLAUDE_SKILL_DIR}/learnings.md` exists, read it.', {}],
    ['a tool that is put into the Skill', shell('python ${CLAUDE_SKILL_DIR}/tool/run.py'), {}],
    ['a path on the web', 'See https://lab.example/skills/count/count.py for more.', {}],
    ["a path through another Skill's name", shell('python skills/plot/plot.py'), {}],
    ['a command that is shown as a mistake', `### Incorrect\n${shell('python scripts/old.py')}`, SCRIPT],
    ['a list of files to write', 'Write these files in the new project:\n\n- `a.md`\n- `scripts/train.py`', SCRIPT],
    ['a list under a numbered step', '1. Write these files:\n   - `scripts/train.py`', SCRIPT],
    ['a list after "write:"', 'For a model, also write:\n\n- `scripts/train.py`', SCRIPT],
    ['a file to write, in Chinese', '创建 `scripts/train.py`:', SCRIPT],
    ['a stand-in for any file', 'Use a relative path such as `scripts/file.py`.', SCRIPT],
    ['a changelog', 'Count.', { ...SCRIPT, 'count/CHANGELOG.md': '- Removed `scripts/old.py`.' }],
    ['R that has left the Skill', '```r\nsetwd("~/tool")\nsource("scripts/fit.R")\n```', SCRIPT],
    ['the source of the text', 'Condensed from the original `references/api.md`.', {}],
    ['a file that was merged', '- `references/api.md` (300 lines) → consolidated into the table above', {}],
  ])('is no fault for %s', (_, body, more) => expect(check(saying(body, more)).faults).toEqual([]))

  it("gets a hint where a command runs a named neighbour's script, and a warning without that neighbour", () => {
    const borrowing = saying(`Use the **plot** skill.\n\n${shell('python scripts/plot.py')}`, SCRIPT)
    const neighbour = {
      'plot/SKILL.md': frontmatter('name: plot\ndescription: Plots.'),
      'plot/scripts/plot.py': 'print(2)',
    }
    expect(codes({ ...borrowing, ...neighbour })).toEqual(['info path/missing'])
    expect(codes(borrowing)).toEqual(['warning path/missing'])
  })

  it.each([
    ['Run `scripts/run.py` first.', {}, 'scripts/run.py'],
    ['Run `python scripts/run.py --input plate.csv`.', {}, 'scripts/run.py'],
    ['Read `references/units.md`.', {}, 'references/units.md'],
    [shell('python skills/count/count.py --all'), {}, 'count.py'],
    ['Read `.claude/skills/count/references/units.md`.', {}, 'references/units.md'],
    ['- `references/api.md` - consolidated API reference', {}, 'references/api.md'],
    ['Compare with the original `references/api.md` first.', {}, 'references/api.md'],
    ["See the Count skill's `references/api.md`.", {}, 'references/api.md'],
    [`## Bad-channel detection\n${shell('python scripts/find.py')}`, SCRIPT, 'scripts/find.py'],
    [shell('python "${CLAUDE_SKILL_DIR}/count.py"'), {}, 'count.py'],
    ['- **Data storage:** `references/data.md`', {}, 'references/data.md'],
    ['- `references/io.md` -- Consolidated from two guides', {}, 'references/io.md'],
    ["Read this skill's `references/units.md`.", {}, 'references/units.md'],
    ["Read the count skill's `references/units.md`.", {}, 'references/units.md'],
    ['Read `references/units.md` in the installed skill folder.', {}, 'references/units.md'],
    ['The original paper is in `references/paper.md`, with consolidated tables.', {}, 'references/paper.md'],
    ['## Files\n\n- `scripts/run.py`: the counter', {}, 'scripts/run.py'],
    ['Run `${CLAUDE_SKILL_DIR}/scripts/run.py`.', {}, 'scripts/run.py'],
    [shell('bash scripts/setup.sh'), SCRIPT, 'scripts/setup.sh'],
    ['Read `data/chrX.bed`.', { 'count/data/genes.bed': 'x' }, 'data/chrX.bed'],
    [
      'Run `scripts/plot.py`.',
      { ...SCRIPT, 'plot/SKILL.md': skillText('plot'), 'plot/scripts/plot.py': 'print(2)' },
      'scripts/plot.py',
    ],
  ])('is a fault in %j', (body, more, marked) =>
    expect(check(saying(body, more)).faults).toEqual([`warning path/missing «${marked}»`]),
  )

  it("is not taken for this Skill's SKILL.md, unless it goes through this Skill's name", () => {
    const messageFor = (path) => check(saying(`See [it](${path}).`)).diagnostics[0].message
    expect(messageFor('references/plot/SKILL.md')).toContain('Add it')
    expect(messageFor('skills/count/SKILL.md')).toContain('Did you mean SKILL.md?')
  })

  it('is a fault where the script is named after a Skill of several words', () => {
    const running = (name) => ({
      [`${name}/SKILL.md`]: skillText(name, shell(`python scripts/${name.replace('-', '_')}.py`)),
    })
    expect(check(running('count-cells')).faults).toEqual(['warning path/missing «scripts/count_cells.py»'])
    expect(check(running('blast')).faults).toEqual([])
  })

  it('is not a link whose brackets are escaped', () =>
    expect(codes(saying('See [it](data/a\\[1\\].md).', { 'count/data/a[1].md': 'x' }))).toEqual([]))

  it('is found after thousands of doubtful ones', () => {
    const body = `\`\`\`\n${'scripts/old.py\n'.repeat(5000)}\`\`\`\n\nRun \`scripts/gone.py\`.`
    expect(check(saying(body, SCRIPT)).faults).toEqual(['warning path/missing «scripts/gone.py»'])
  })

  it('is found after a JSON array that has no fence', () => {
    const array = JSON.stringify(
      Array.from({ length: 500 }, (_, id) => ({ id })),
      null,
      1,
    )
    expect(check(saying(`${array}\nRun \`scripts/gone.py\`.`, SCRIPT)).faults).toHaveLength(1)
  })
})

describe("a list under a folder's name", () => {
  const UNITS = { 'count/references/units.md': 'x', 'count/data/plates.csv': 'x' }

  it.each([
    'More is in `references/`:\n\n- `units.md`: units\n- `gaps.md`: gaps',
    '### references/\r\n\r\n1. **gaps.md** - gaps\r\n2. units.md',
    '- `references/`\n  - `gaps.md`\n- `other.md`',
    'See references/ for:\n\n| File | Use |\n| --- | --- |\n| `gaps.md` | Gaps |',
    'In `data/`:\n- `plates.csv`\n- `gaps.md`',
  ])('marks the absent file in %j', (body) =>
    expect(check(saying(body, UNITS)).faults).toEqual(['warning path/listed-missing «gaps.md»']),
  )

  it.each([
    'Put your files in `data/`:\n- `samples.csv`',
    'It writes these to `references/`:\n- `summary.md`',
    'See `references/` and `scripts/`:\n- `gaps.md`',
    'See `references/`.\n\nThe user gives:\n- `samples.csv`',
    '```\nreferences/\n- gaps.md\n```',
    'See `references/`:\n- `plates.csv`\n- `SKILL.md`',
  ])('draws nothing for %j', (body) => expect(check(saying(body, UNITS)).faults).toEqual([]))

  it('offers the nearest name, as bare as the one written', () => {
    const [found] = check(saying('In `references/`:\n- `unit.md`', UNITS)).diagnostics
    expect(found.fixes[0]).toMatchObject({ edits: [{ text: 'units.md' }] })
  })
})

describe('a reference', () => {
  it.each([
    ['Read `references/port-*.md`.', 'port-a.md'],
    ['Read `references/<language>.md`.', 'r.md'],
    ['Use the snippets in `references/`.', 'a.md'],
    ['```python\nfrom references.analysis import run\n```', 'analysis.py'],
    ['Steps.', 'README.md'],
  ])('is named by %j', (body, name) => expect(codes(saying(body, { [`count/references/${name}`]: 'x' }))).toEqual([]))

  it('in the wrong case draws one diagnostic', () =>
    expect(codes(saying('Read `references/security.md`.', { 'count/references/Security.md': 'x' }))).toEqual([
      'warning path/wrong-case',
    ]))

  it.each(['Read `references/port-*.md`.', '```\n└── references/\n```', '## References'])(
    'is not named by %j',
    (body) =>
      expect(codes(saying(body, { 'count/references/units.md': 'x' }))).toEqual(['info advice/unused-reference']),
  )
})

describe('a link into another Skill', () => {
  const plot = { 'plot/SKILL.md': skillText('plot') }

  it('is a hint where that Skill lies beside this one', () =>
    expect(codes(saying('See [plot](../plot/SKILL.md).', plot))).toContain('info path/outside'))

  it('is a warning where that Skill lacks the file', () =>
    expect(codes(saying('See [plot](../plot/gone.md).', plot))).toContain('warning path/outside'))

  it('is led there, from wherever the text lies, once the two have moved side by side', () => {
    const files = saying('See [it](../../libs/plot/SKILL.md#use), and `references/a.md`.', {
      ...plot,
      'count/references/a.md': 'See [it](../../../plot/SKILL.md).',
    })
    expect(check(files).diagnostics[0].message).toContain('Did you mean ../plot/SKILL.md?')
    const box = fixed(files, { unsafe: true })
    expect(box.text('count/SKILL.md')).toContain('[it](../plot/SKILL.md#use)')
    expect(box.text('count/references/a.md')).toBe('See [it](../../plot/SKILL.md).')
  })

  it('is led there from a folder that it does not leave', () => {
    const files = saying('See `references/a.md`.', { ...plot, 'count/references/a.md': '[it](../plot/SKILL.md)' })
    expect(fixed(files, { unsafe: true }).text('count/references/a.md')).toBe('[it](../../plot/SKILL.md)')
  })

  it('is not led away from a file that is there', () => {
    const files = saying('See [it](../libs/plot/a.md).', { ...plot, 'plot/a.md': 'x', 'libs/plot/a.md': 'y' })
    expect(check(files).diagnostics[0].message).toContain('is outside this Skill')
  })
})

describe('a path out of the Skill that is not a link', () => {
  const beside = { 'common/notes.md': 'Notes.', '.env': 'A=1', 'plot/SKILL.md': skillText('plot') }
  const outside = (body) => codes(saying(body, beside)).filter((code) => code.includes('path/'))

  it.each([
    ['Read `../common/notes.md` first.', 'warning'],
    ['Read ../common/notes.md first.', 'warning'],
    ['Then follow `../plot/SKILL.md`.', 'info'],
  ])('is reported where the file is there: %j', (body, severity) =>
    expect(outside(body)).toEqual([`${severity} path/outside`]),
  )

  it.each(['A link may be written as `../images/logo.png`.', 'Refuse a path such as `../.env`.'])(
    'may be only an example: %j',
    (body) => expect(outside(body)).toEqual([]),
  )
})

it("checks the author's paths in Markdown beside SKILL.md only if the agent is sent there", () => {
  const review = { ...SCRIPT, 'count/REVIEW.md': 'I read `skills/count/scripts/count.py`.' }
  expect(codes(saying('Count.', review))).toEqual([])
  expect(codes(saying('Read REVIEW.md.', review))).toEqual(['warning path/author-only'])
})

it.each([
  ['R sources it', '```r\nsource("scripts/fit.R")\n```'],
  ['a list is to be read before writing', 'Load these before you create any files:\n\n- `scripts/fit.py`'],
  ['a list is of what writes', 'Scripts that generate the output files:\n\n- `scripts/fit.py`'],
  ['a command runs a script of any name', shell('python scripts/file.py')],
  ['a list says what writes the files', 'Create the files with these scripts:\n\n- `scripts/fit.py`'],
])('warns of a missing script where %s', (_, body) =>
  expect(codes(saying(body, SCRIPT))).toEqual(['warning path/missing']),
)

it.each([
  ['Count.', 'info'],
  ['Read README.md first.', 'warning'],
])("makes a README's paths, beside %j, a matter of %s", (body, severity) => {
  const readme = { 'count/README.md': 'See the [licence](../LICENSE), and run `scripts/release.py`.' }
  expect(codes(saying(body, { ...SCRIPT, ...readme }))).toEqual([
    `${severity} path/outside`,
    `${severity} path/missing`,
  ])
})

it('does not offer a text as the file that it was looking for', () => {
  const files = saying('Read `references/a.md`.', { 'count/references/a.md': 'See [the full one](full/a.md).' })
  expect(check(files).diagnostics).toMatchObject([{ message: expect.stringContaining('Add it, or change the text.') }])
})

it.each([
  ['plot', ['info advice/nested-skill']],
  ['templates/plot', []],
])('tells of a SKILL.md in its folder %s: %j', (folder, expected) =>
  expect(codes(saying('Count.', { [`count/${folder}/SKILL.md`]: skillText('plot') }))).toEqual(expected),
)

it('checks a reference that is named like a record of changes', () =>
  expect(codes(saying('Read `references/history.md`.', { 'count/references/history.md': '[a](a.md)' }))).toEqual([
    'warning path/missing',
  ]))
