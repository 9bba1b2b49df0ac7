import { describe, expect, it } from 'vitest'
import { FAKE_TOKEN, skillText } from '../support/samples'
import { workspaceWith } from './support'

const [SKILL, SCRIPT] = ['count/SKILL.md', 'count/scripts/count.py']
const COUNT = `import argparse
parser = argparse.ArgumentParser(description="Counts colonies.")
parser.add_argument("photo", help="A photo of the [dish](x)")
parser.add_argument("--format", choices=["csv", "wide table"], default="csv", help="How to write the counts")
parser.add_argument("-o", "--output", required=True)
parser.add_argument("--token", default="${FAKE_TOKEN}")
parser.parse_args()
`
const STOCK = `import argparse
parser = argparse.ArgumentParser()
commands = parser.add_subparsers()
commands.add_parser("list", help="Lists the plates")
drop = commands.add_parser("drop")
drop.add_argument("plate")
drop.add_argument("--force", action="store_true")
parser.parse_args()
`
const block = (command: string) => skillText('count', `\`\`\`bash\n${command}\n\`\`\`\n`)
const start = (text = skillText()) => workspaceWith({ [SKILL]: text, [SCRIPT]: COUNT, 'count/scripts/stock.py': STOCK })

describe('in a command that runs a script', () => {
  it('completes flags, choices and subcommands', async () => {
    const { labels, take, ask } = await start()
    const offered = (command) => labels(SKILL, block(`python scripts/${command}`))
    expect(await offered('count.py --‸')).toEqual(['--output', '--format', '--token', '--help'])
    expect(await offered('count.py -o x \\\n  ‸')).toEqual(['--format', '--token', '--help', '--output'])
    expect(await offered('count.py --format ‸')).toEqual(['csv', 'wide table'])
    expect(await offered('stock.py ‸')).toEqual(['list', 'drop', '--help'])
    expect(await offered('stock.py drop -‸')).toEqual(['--force', '--help'])
    for (const elsewhere of ['count.py | sort --‸', 'count.py # --‸', 'count.py\n--‸', 'count.py -- --‸'])
      expect(await offered(elsewhere), elsewhere).toEqual([])
    expect(await labels(SKILL, skillText('count', 'Run `python scripts/stock.py dr‸'))).toContain('drop')
    expect(await take(SKILL, block('python scripts/count.py --format=w‸id x'), 'wide table')).toContain(
      "--format='wide table' x",
    )
    expect(await take(SKILL, block('python scripts/count.py --ou‸t x'), '--output')).toContain('py --output x')

    const afterHyphen = (text) => ask('completion', SKILL, text, { context: { triggerKind: 2, triggerCharacter: '-' } })
    expect((await afterHyphen(block('python scripts/count.py -‸'))).items).toHaveLength(4)
    expect((await afterHyphen(skillText().replace('\n---', '\n-‸\n---'))).items).toEqual([])
  })

  it('explains a flag and a script, and goes to the declaration', async () => {
    const { ask, nameOf } = await start()
    const hover = async (command) => (await ask('hover', SKILL, block(command)))?.contents.value
    expect(await hover('python scripts/count.py --for‸mat csv')).toMatch(/How to write the counts[^]*Default: "csv/)
    expect(await hover('python scripts/count.py --to‸ken x')).not.toContain(FAKE_TOKEN)
    expect(await hover('python scripts/count.py --no‸ne')).toBeUndefined()
    const usage = await hover('python scripts/co‸unt.py')
    expect(usage).toMatch(
      /python scripts\/count.py <photo> \[--format <csv\|wide table>\]\s+--output <output>[^]*Counts colonies/,
    )
    expect(usage).toContain('\\[dish\\]')
    expect(await hover('python scripts/stock.py li‸st')).toContain('Lists the plates')

    const [{ uri, range }] = await ask('definition', SKILL, block('python scripts/count.py x -‸o y'))
    expect([nameOf(uri), range.start.line]).toEqual([SCRIPT, 4])
  })

  it('writes a command with the required arguments, which then has no fault', async () => {
    const { editor, show } = await start()
    async function written(body: string, at: string) {
      await show(SKILL, skillText('count', body))
      const { textDocument, position } = editor.at(SKILL, at, 1)
      const range = { start: position, end: position }
      const actions = await editor.request('textDocument/codeAction', {
        textDocument,
        range,
        context: { diagnostics: [], only: ['refactor'] },
      })
      return actions.map(({ edit }) => editor.edited(SKILL, edit.changes[editor.uri(SKILL)]).split('---\n')[2])
    }
    const [inList] = await written('1. Use `scripts/count.py`\n   on it.\n2. Report.\n', 'scripts/')
    expect(inList).toBe(
      '1. Use `scripts/count.py`\n   on it.\n\n   ```bash\n   python scripts/count.py <photo> --output <output>\n   ```\n2. Report.\n',
    )
    expect(await written('Run `python scripts/stock.py`.', 'scripts/')).toEqual([
      'Run `python scripts/stock.py list`.',
      'Run `python scripts/stock.py drop <plate>`.',
    ])
    expect(await written('Run `python scripts/stock.py list`.', 'scripts/')).toEqual([])
    await show(SKILL, skillText('count', inList))
    expect(await editor.codes(SKILL)).toEqual([])
  })

  it('follows an edit to the text or to the script, saved or not', async () => {
    const { editor, show, box, nameOf } = await start(block('python scripts/count.py x --outfile y'))
    const [{ code, relatedInformation }] = await editor.diagnostics(SKILL)
    const [{ location }] = relatedInformation
    expect([code, nameOf(location.uri), location.range.start.line]).toEqual(['script/unknown-flag', SCRIPT, 4])

    const renamed = COUNT.replace('--output', '--outfile')
    await show(SCRIPT)
    await show(SCRIPT, renamed)
    expect(await editor.codes(SKILL)).toEqual([])
    await editor.close(SCRIPT)
    expect(await editor.codes(SKILL)).toEqual([code])
    box.write({ [SCRIPT]: renamed })
    await editor.changedOnDisk(SCRIPT)
    expect(await editor.codes(SKILL)).toEqual([])
    await show(SKILL, block('python scripts/count.py x --output y'))
    expect(await editor.codes(SKILL)).toEqual([code])
  })
})
