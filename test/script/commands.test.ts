import { describe, expect, it } from 'vitest'
import { sandbox } from '../support/sandbox'
import { skillText } from '../support/samples'
import { argparse, fenced, findings, marked, running } from './support'

const PLAIN = argparse(
  'parser.add_argument("photo")',
  'parser.add_argument("-o", "--output")',
  'parser.add_argument("-v", action="count")',
  'parser.add_argument("--min-size", type=int, choices=range(1, 4))',
  'parser.add_argument("--min-area")',
  'parser.add_argument("--format", choices=["csv", "json"])',
  'parser.add_argument("--plot", action=argparse.BooleanOptionalAction)',
)
const NESTED = argparse(
  'parser.add_argument("--config")',
  'sub = parser.add_subparsers()',
  'p = sub.add_parser("list", aliases=["ls"])',
  'p.add_argument("--all", action="store_true")',
  'p = sub.add_parser("drop")',
  'p.add_argument_group("care").add_argument("--force", action="store_true")',
)
const FILES = { 'scripts/count.py': PLAIN }
const wrong = (words: string, script: string) => running(words, script).map((found) => found.marked)

describe('the words of a command', () => {
  it.each([
    ['x --out=y -vv -oy --no-plot --min-size 02 -5 --help', []],
    ['x --format <a|b> --format FORMAT --format $F --format {csv,json} --format csv/json --format ...', []],
    ['x [--format csv] [--output FILE] [--flags] [options] --<name> -- --no', []],
    ['x "--not a flag" > --no 2>&1 | sort --no && ls --no # --no', []],
    ['x [--none N] --nor=<value> "--never" -z', ['--none', '--nor', '--never', '-z']],
    ['x --format=png --format "CSV" --min-size 4', ['png', 'CSV', '4']],
    ['x --min 3', ['--min']],
  ])('%s', (words, expected) => expect(wrong(words, PLAIN)).toEqual(expected))

  it.each([
    ['--config list drop --force', []],
    ['ls --all', []],
    ['<command> --force', []],
    ['$OPTIONS drop --force', []],
    ['COMMAND --all', []],
    ['lst --all', ['lst']],
    ['--no x drop --all', ['--no', '--all']],
  ])('with subcommands: %s', (words, expected) => expect(wrong(words, NESTED)).toEqual(expected))

  it.each([
    ['list --force', /list has no option --force.*subcommand "drop"/],
    ['list --config x', /--config only before "list"/],
    ['--force drop', /--force only after "drop"/],
  ])('says where a flag belongs: %s', (words, message) => expect(running(words, NESTED)[0].message).toMatch(message))

  it.each([
    ['--min_size 1', 'Change to --min-size', 'unsafe'],
    ['--outfile y', 'Change to --output', 'manual'],
    ['--format JSON', 'Change to json', 'unsafe'],
    ['--max-size 1', undefined, undefined],
    ['--output y --outfile z', undefined, undefined],
  ])('offers the nearest word for %s', (words, title, safety) => {
    const [{ fixes }] = running(words, PLAIN)
    expect([fixes[0]?.title, fixes[0]?.safety]).toEqual([title, safety])
  })
})

describe('which script a command runs', () => {
  it.each([
    '$ python3 -u ./scripts/count.py --bad',
    'A=1 uv run --with numpy scripts/count.py --bad',
    'cat x | time python "${CLAUDE_SKILL_DIR}/scripts/count.py" --bad',
    'for f in *.jpg; do\n  python {baseDir}/scripts/count.py $f \\\r\n --bad\ndone',
    'python skills/count/scripts/count.py --bad',
    'python scripts\\count.py ^\n  --bad',
    'python scripts/count.py \\  \n  --bad',
    'python -m scripts.count --bad',
    'cd scripts && python count.py --bad',
    'python count.py --output x --format csv --bad',
    'scripts/count.py --bad',
  ])('is found in %j', (command) => expect(marked(fenced(command), FILES)).toEqual(['--bad']))

  it.each([
    'python count.py --bad',
    'python count.py --output x --bad',
    'python skills/other/scripts/count.py --bad',
    'python $PROJECT/scripts/count.py --bad',
    'cd tool && python scripts/count.py --bad',
    'python -m pytest scripts/count.py --bad',
    'uv run ruff scripts/count.py --bad',
    'cat > x <<EOF\npython scripts/count.py --bad\nEOF',
  ])('is not assumed in %j', (command) => expect(marked(fenced(command), FILES)).toEqual([]))

  it('is found in inline code, in a reference, and in a block of another language', () => {
    const command = 'python scripts/count.py --bad'
    const files = { ...FILES, 'references/a.md': `\uFEFF> Run \`${command}\`.\r\n`, 'CHANGELOG.md': fenced(command) }
    const body = `${fenced(`It's so:\n${command}`, 'python')}\nNot ${command}.\n\n<!--\n${fenced(command)}-->\n`
    expect(findings(body, files).map(({ file, marked }) => [file, marked])).toEqual([
      ['/count/SKILL.md', '--bad'],
      ['/count/references/a.md', '--bad'],
    ])
  })

  it('is found in a command that is only indented, and at the end of a drawn branch', () => {
    expect(marked('Run:\n\n    python scripts/count.py a.jpg \\\n      --bad\n', FILES)).toEqual(['--bad'])
    const tree = fenced('Small?\n├── scripts/count.py   Counts\n│   └── scripts/count.py --bad', '')
    expect(marked(tree, { 'scripts/count.py': NESTED })).toEqual(['--bad'])
  })

  it('is found by a name of several words, once the text has given its path', () => {
    const files = { 'scripts/count_cells.py': PLAIN }
    expect(marked('See `scripts/count_cells.py`. Then run `count_cells.py --bad`.', files)).toEqual(['--bad'])
    expect(marked('See `tool/count_cells.py`. Then run `count_cells.py --bad`.', files)).toEqual([])
    expect(marked('See `scripts/count.py`. Then run `count.py --bad`.', FILES)).toEqual([])
  })

  it('takes no description in a list of files for a subcommand', () => {
    expect(marked(fenced('scripts/count.py   The program', ''), { 'scripts/count.py': NESTED })).toEqual([])
  })
})

describe('a script whose flags can be followed', () => {
  const script = (...lines: string[]) => ['import argparse, sys', ...lines, ''].join('\n')
  it.each(
    Object.entries({
      'an alias': 'from argparse import ArgumentParser as P\np = P(); p.add_argument("--good"); p.parse_args()',
      'a function that builds it': script(
        'def main(argv=None):',
        '  return build().parse_args(argv)',
        'def build():',
        '  p = argparse.ArgumentParser()',
        '  p.add_argument("--good")',
        '  return p',
        'main(sys.argv[1:])',
      ),
      'a function that is handed it': `def add(to):\n  to.add_argument("--good")\n${argparse('add(parser)')}`,
      parents: script(
        'a = argparse.ArgumentParser(add_help=False)',
        'a.add_argument("--good")',
        'argparse.ArgumentParser(parents=[a]).parse_args()',
      ),
      'an attribute': script(
        'class A:',
        '  def __init__(self):',
        '    self.p = argparse.ArgumentParser()',
        '    self.p.add_argument("--good")',
        '  def run(self):',
        '    self.p.parse_args()',
      ),
      'text that looks like code': argparse(
        'parser.add_argument("--good")',
        '# parser.add_argument("--bad")',
        's = """',
        'parser.add_argument("--bad")',
        '"""',
      ),
      'a count of the words': argparse('parser.add_argument("--good")', 'if len(sys.argv) == 1: parser.print_help()'),
      'a record of the words': argparse('parser.add_argument("--good")', 'called = " ".join(sys.argv)'),
      'the words of another program': `def align(x):\n  argv = ["bwa", x]\n  run(argv)\n${argparse('parser.add_argument("--good")')}`,
      'another parser': `def read():\n  parser = PDBParser()\n  parser.feed(1)\n${argparse('parser.add_argument("--good")')}`,
      CRLF: argparse('parser.add_argument(', '  "--good")').replaceAll('\n', '\r\n'),
    }),
  )('is read through %s', (_, text) => expect(wrong('--good 1 --bad', text)).toEqual(['--bad']))

  it('has its choices read from a constant, unless that changes', () => {
    const text = (...more) =>
      argparse('KINDS = {"a": 1}', ...more, 'parser.add_argument("--kind", choices=list(KINDS.keys()))')
    expect(wrong('--kind b', text('print(KINDS["a"])'))).toEqual(['b'])
    for (const change of ['KINDS["b"] = 2', 'KINDS.update(more)', 'register(KINDS)'])
      expect(wrong('--kind b', text(change))).toEqual([])
    expect(wrong('--kind b', argparse('parser.add_argument("--kind", type=tidy, choices=["a"])'))).toEqual([])
  })

  it('is told from one that never reads its command line', () => {
    const program = (module) => `import ${module}\nif __name__ == "__main__":\n    print(1)\n`
    expect(running('--input x', program('json'))[0].message).toMatch(/will ignore --input/)
    expect(running('--input x', program('fire'))).toEqual([])
  })
})

it.each(
  Object.entries({
    'hands its parser to another module': argparse('common.add_options(parser)'),
    'keeps its parser in a list': argparse('all = [parser]'),
    'takes its parents from another module': 'import argparse\nargparse.ArgumentParser(parents=[base]).parse_args()',
    'makes flags in a loop': argparse('for flag in FLAGS: parser.add_argument(flag)'),
    'spreads the arguments of a declaration': argparse('parser.add_argument(*FLAGS)'),
    'takes the remainder': argparse('parser.add_argument("rest", nargs=argparse.REMAINDER)'),
    'looks at the words first': argparse('if "--bad" in sys.argv: fast()'),
    'looks at the joined words': argparse('if "--bad" in " ".join(sys.argv): fast()'),
    'searches its record of them': argparse('called = " ".join(sys.argv)', 'if "--bad" in called: fast()'),
    'looks at them in a function': `from sys import argv\ndef peek():\n  return "--bad" in argv\n${argparse()}`,
    'looks at a copy in a function': `argv = sys.argv\ndef peek():\n  argv.remove("--bad")\n${argparse()}`,
    'hands them to a function': `def peek(argv):\n  argv.remove("--bad")\n${argparse('peek(sys.argv)')}`,
    'parses other words': argparse().replace('parse_args()', 'parse_args(sys.argv[2:])'),
    'filters its words':
      'import argparse\ndef main(words):\n  words = tidy(words)\n  argparse.ArgumentParser().parse_args(words)',
    'has two parsers': argparse() + argparse(),
    'picks its parser in a branch': argparse('if x:', '  parser = argparse.ArgumentParser()'),
    'has a parser class of its own': 'import argparse\nclass P(argparse.ArgumentParser): pass\nP().parse_args()',
    'uses a library that looks like argparse':
      'import configargparse as argparse\nargparse.ArgumentParser().parse_args()',
    'is half typed': argparse().replace('parser.parse_args()', 'parser.parse_args()\nparser.add_argument("--b'),
    'is empty': '',
  }),
)('says nothing of a script that %s', (_, script) => expect(wrong('--bad', script)).toEqual([]))

describe('click', () => {
  const CLICK = `import click
@click.group(context_settings=dict(help_option_names=["-h", "--help"]))
@click.version_option("1.0")
def cli(): pass

@cli.command()
@click.argument("photo")
@click.option("--plot/--no-plot")
@click.option("--note", "-n", "text")
@click.option("--format", type=click.Choice(["csv"], case_sensitive=False))
@click.pass_context
def count_all(context, **options): pass

@click.command("drop")
def remove(): pass

cli.add_command(remove)
if __name__ == "__main__":
    cli()
`
  it.each([
    ['--version count-all x --no-plot -n --any --format CSV -h', []],
    ['drop -h', []],
    ['count_all', ['count_all']],
    ['count-all x --form csv --format png', ['--form', 'png']],
    ['drop --plot', ['--plot']],
  ])('%s', (words, expected) => expect(wrong(words, CLICK)).toEqual(expected))

  it.each([
    ['@click.pass_context', '@common_options'],
    ['help_option_names=["-h", "--help"]', 'ignore_unknown_options=True'],
    ['cli.add_command(remove)', 'plugins.register(cli)'],
    ['@cli.command()', '@cli.command(cls=Lenient)'],
  ])('says nothing once %s is %s', (before, after) =>
    expect(wrong('count-all x --bad', CLICK.replace(before, after))).toEqual([]),
  )
})

describe('a table of options', () => {
  const table = (...flags: string[]) =>
    `| Option | Use |\n| --- | --- |\n${flags.map((flag) => `| ${flag} | \`--no\` |\n`).join('')}`
  const OWN = table('`-o`, `--output FILE`', '**-b, --bad**')
  const TWO = { ...FILES, 'scripts/stock.py': NESTED }

  it("belongs to the script that its section names, or to the Skill's only one", () => {
    expect(marked(`## Options\n\n${OWN}`, FILES)).toEqual(['--bad'])
    expect(marked(`## count.py\n\n### Options\n\n${OWN}`, TWO)).toEqual(['--bad'])
    expect(marked(`## Options of \`count.py\`\n\n${table('`--bad`')}`, TWO)).toEqual(['--bad'])
  })

  it('draws nothing where it may be about something else', () => {
    expect(marked(`## Options\n\n${OWN}`, TWO)).toEqual([])
    expect(marked(`## Options\n\n${table('`--bad`', '`-o`')}`, FILES)).toEqual([])
    expect(marked(`## What count.py strips\n\n${table('`--bad`')}`, FILES)).toEqual([])
    expect(marked(`## Options\n\n${OWN}\n${fenced('samtools view --bad')}`, FILES)).toEqual([])
    expect(marked(fenced(OWN, 'markdown'), FILES)).toEqual([])
  })
})

it('shows the declaration in the text report, JSON and SARIF', () => {
  const box = sandbox({
    'count/SKILL.md': skillText('count', fenced('python scripts/count.py --outfile x')),
    'count/scripts/count.py': PLAIN,
  })
  const report = (format) => box.run('check', '--format', format).stdout
  expect(report('text')).toContain('count/scripts/count.py:4:1: --output is declared here.')
  expect(JSON.parse(report('json')).diagnostics[0].related).toMatchObject([
    { file: 'count/scripts/count.py', range: { start: { line: 4 } } },
  ])
  expect(JSON.parse(report('sarif')).runs[0].results[0].relatedLocations).toMatchObject([
    { physicalLocation: { region: { startLine: 4 } } },
  ])
})

it('lets a comment above a command silence the lines that it is continued on', () => {
  const files = {
    'scripts/f.py': 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--out")\np.parse_args()\n',
  }
  const command = (flag) => `python scripts/f.py \\\n  --out x \\\n  ${flag} 1`
  const block = `# skillwright-disable-next-line script/unknown-flag\n${command('--meant')}\n${command('--bad')}`
  expect(findings(fenced(block), files).map(({ silencedByComment }) => !!silencedByComment)).toEqual([true, false])
})
