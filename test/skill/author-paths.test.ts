import { describe, expect, it } from 'vitest'
import { check, fixed } from '../support/check'
import { skillText } from '../support/samples'

const saying = (body, more = {}) => ({
  'count/SKILL.md': skillText('count', `${body}\n`),
  'count/scripts/count.py': 'print(1)',
  ...more,
})
const withScript = (path, text) => saying('Count.', { [`count/${path}`]: text })

describe("a path through the author's folders", () => {
  it.each([
    '/Users/maria/work/count/scripts/count.py',
    '/home/user/lab/scripts/count.py',
    'C:\\Users\\maria\\count\\scripts\\count.py',
    'C:/Users/Maria Silva/count/scripts/count.py',
    'C:\\Users\\Maria Silva\\My Skills\\count\\scripts\\count.py',
    'C:\\Users\\maria\\OneDrive - Uni Bern\\count\\scripts\\count.py',
    'D:\\lab\\count\\scripts\\count.py',
    'E:/Lab Data/count/scripts/count.py',
    'c:\\users\\maria\\count\\scripts\\count.py',
    '%USERPROFILE%\\.claude\\skills\\count\\scripts\\count.py',
    '$env:USERPROFILE\\.claude\\skills\\count\\scripts\\count.py',
    '$HOME/.claude/skills/count/scripts/count.py',
    '~/Desktop/count/scripts/count.py',
    '/mnt/c/Users/maria/count/scripts/count.py',
    'skills/count/scripts/count.py',
    './.claude/skills/count/scripts/count.py',
    '~/.codex/skills/count/scripts/count.py',
  ])('%s becomes the packed file', (path) => {
    const files = saying(`\`\`\`sh\npython "${path}" a.csv\n\`\`\``)
    expect(check(files).faults).toEqual([`warning path/author-only «${path}»`])
    expect(fixed(files, { unsafe: true }).text('count/SKILL.md')).toContain('python "scripts/count.py" a.csv')
  })

  it.each([
    ['The table is /home/maria/data/kg.csv.', '/home/maria/data/kg.csv', 'info'],
    ['Run `/Users/maria/tool.py data/a.csv`.', '/Users/maria/tool.py', 'info'],
    ['Run `cd skills/count`.', 'skills/count', 'warning'],
  ])('is marked in %j, with no fix', (body, marked, severity) =>
    expect(check(saying(body)).diagnostics).toMatchObject([{ code: 'path/author-only', marked, severity, fixes: [] }]),
  )

  it('is marked where a command copies from it', () =>
    expect(check(saying('```sh\ncp skills/count/scripts/count.py .\n```')).faults).toHaveLength(1))

  it('is marked in a script, but not in its comments', () =>
    expect(check(withScript('a.py', '# /Users/maria/old\nDATA = "C:\\\\Users\\\\maria\\\\kg.csv"\n')).faults).toEqual([
      'warning path/author-only «C:\\\\Users\\\\maria\\\\kg.csv»',
    ]))

  it.each([
    'See https://data.example/home/about/ and `~/.cache/count`.',
    'See https://git.example/lab/tree/main/skills/count/scripts/count.py.',
    'Such as `/home/user/a.csv`, `C:\\Users\\<name>\\a.csv` or `/Users/$USER/a.csv`.',
    'Run `/path/to/skills/count/scripts/count.py` or `<plugin>/skills/count/scripts/count.py`.',
    'Install it with `cp -r count ~/.claude/skills/count/`.',
    'Look in `.claude/skills/count/scripts/`, then in `.github/skills/count/scripts/`.',
    "```sh\nalias count='python ~/.claude/skills/count/scripts/count.py'\n```",
    '`scripts/count.py` is installed as `.claude/skills/count/scripts/count.py`.',
    '```sh\nmkdir -p .claude/skills/count/scripts\ncp scripts/*.py .claude/skills/count/scripts/\n```',
    '```sh\nmkdir -p ~/bot/skills/count\ncd ~/bot/skills/count\n```',
    'A copy is kept in `~/.cache/count/scripts/count.py`.',
    'The other is `skills/plot/scripts/count.py`.',
  ])('is not seen in %j', (body) => expect(check(saying(body)).faults).toEqual([]))

  it('holds for a host that reads the Skill where it lies', () => {
    const files = {
      '.claude/skills/count/SKILL.md': skillText('count', 'Run `.claude/skills/count/scripts/a.py`.\n'),
      '.claude/skills/count/scripts/a.py': 'print(1)',
    }
    expect(check(files, ['claude-code']).faults).toEqual([])
    expect(check(files, ['open-science']).faults).toHaveLength(1)
  })
})

describe('a script', () => {
  it.each([
    ['a.py', 'save(Path(__file__).parents[1] / "exports")', 'info'],
    ['a.py', 'sys.path.append(str(Path(__file__).parents[1] / "lib"))', 'warning'],
    ['a.sh', 'if [ -f "$(dirname "$0")/../.env" ]; then :; fi', 'info'],
    ['a.py', 'env = Path(__file__).parents[1] / ".env"\nif env.exists(): load(env)', 'info'],
    ['a.py', 'try:\n    sys.path.append(str(Path(__file__).parents[1] / "lib"))\nexcept OSError: pass', 'info'],
    ['a.sh', 'LOGS="$(dirname "$0")/../logs"\nmkdir -p "$LOGS"\ndate > "$LOGS/a.log"', 'info'],
    ['a.py', 'env = Path(__file__).parents[1] / ".env"\nload(env)', 'warning'],
  ])('%s with %j draws one %s', (path, text, severity) =>
    expect(check(withScript(path, text)).diagnostics).toMatchObject([{ code: 'path/script-outside', severity }]),
  )

  it.each([
    ['scripts/a.sh', '. "$(dirname "$0")/../../common/env.sh"', '../common/env.sh'],
    ['a.sh', 'HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\nsource "$HERE/../lib.sh"', '../lib.sh'],
    [
      'scripts/a.py',
      'HERE = Path(__file__).resolve().parent\nx = open(HERE.parent.parent / "data" / "a.csv")',
      '../data/a.csv',
    ],
    ['scripts/a.py', 'sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "..", "lib"))', '../lib'],
    ['scripts/a.py', 'ROOT = Path(__file__).parents[3]', '../..'],
    ['scripts/a.mjs', "import { a } from '../../lib/a.mjs'", '../lib/a.mjs'],
  ])('%s reaches outside with %j', (path, text, subject) =>
    expect(check(withScript(path, text)).diagnostics).toMatchObject([{ code: 'path/script-outside', subject }]),
  )

  it.each([
    ['scripts/a.sh', 'cd ../..\n# $(dirname "$0")/../../x\ncat "$(dirname "$0")/../assets/a" "$OUT/../../b"'],
    ['scripts/a.py', 'a = Path(__file__).parent.parent / "assets"\nb = out.parent.parent.parent'],
    [
      'scripts/a.py',
      'at = Path(__file__).parent\nfor _ in range(5):\n    at = at.parent\n    if at == at.parent: break',
    ],
    ['scripts/a.py', '"""Path(__file__).parent.parent.parent"""'],
    ['scripts/a.py', 'UP = Path(__file__).parents[2]\nx = UP / "count" / "assets"'],
  ])('%s stays inside with %j', (path, text) => expect(check(withScript(path, text)).diagnostics).toEqual([]))
})

describe('a variable', () => {
  const TWICE = 'Run `{baseDir}/scripts/count.py`, then `{baseDir}/scripts/count.py -h`.'

  it('of another host is marked once, and replaced throughout', () => {
    expect(check(saying(TWICE)).faults).toEqual(['warning skill/variable-unfilled «{baseDir}»'])
    expect(fixed(saying(TWICE), { unsafe: true }).text('count/SKILL.md')).toContain(
      TWICE.replaceAll('{baseDir}', '${CLAUDE_SKILL_DIR}'),
    )
    expect(fixed(saying(TWICE), { unsafe: true, targets: ['codex'] }).text('count/SKILL.md')).toContain(
      TWICE.replaceAll('{baseDir}/', ''),
    )
  })

  it('concerns only the hosts that do not fill it', () => {
    const files = saying('Run `${CLAUDE_SKILL_DIR}/scripts/count.py`.')
    const [found] = check(files, ['open-science', 'claude-code', 'codex']).diagnostics
    expect(found.hosts).toEqual({ codex: 'warning' })
  })

  it.each([
    ['Audit ${input:Table}.', ['warning skill/variable-unfilled «${input:Table}»']],
    [
      'Run `${CLAUDE_PLUGIN_ROOT}/skills/count/scripts/count.py`.',
      ['warning skill/variable-unfilled «${CLAUDE_PLUGIN_ROOT}»'],
    ],
    ['A hook runs `${CLAUDE_PLUGIN_ROOT}/hooks/check.sh`.', []],
    ['```json\n{ "key": "${input:key}" }\n```', []],
  ])('in %j', (body, faults) => expect(check(saying(body)).faults).toEqual(faults))
})

it.each([
  'bash "$ROOT"/skills/count/scripts/count.py',
  'bash "${ROOT}"skills/count/scripts/count.py',
  'bash $(git rev-parse --show-toplevel)/skills/count/scripts/count.py',
  'bash "$SCRATCH/My Lab"/skills/count/scripts/count.py',
  'rm -rf /tmp/x ~/.claude/skills/count/scripts',
  'dir D:\\logs\\count\\scripts',
  'scp a:/srv/count/scripts/count.py .',
  'rm -f ~/.claude/skills/count/scripts/count.py',
  'python D:\\tools\\scripts\\count.py',
])('leaves `%s` alone', (command) => expect(check(saying(`Run \`${command}\`.`)).faults).toEqual([]))

it('does not turn the copy that is to be deleted into the one in the Skill', () =>
  expect(check(saying('Delete any old `~/.claude/skills/count/scripts/count.py`.')).faults).toEqual([]))

it.each([
  'Path.home() / ".claude/skills/count/scripts/count.py"',
  'Path(home, ".claude/skills/count/scripts/count.py")',
  'shutil.rmtree("/Users/maria/count/scripts")',
  'join(home, ".claude/skills/count/scripts/count.py")',
])('offers no fix that would change what %s does', (code) =>
  expect(check(saying(`\`\`\`python\n${code}\n\`\`\``)).diagnostics).toMatchObject([
    { code: 'path/author-only', fixes: [] },
  ]),
)

it.each(['/home/ubuntu/bin/python', '/Users/shared/bin/samtools view'])(
  'keeps the program %s in a command',
  (program) => {
    const files = saying(`Run \`${program} skills/count/scripts/count.py\`.`)
    expect(fixed(files, { unsafe: true }).text('count/SKILL.md')).toContain(`\`${program} scripts/count.py\``)
  },
)

it('still reports a script that deletes something', () =>
  expect(check(saying('Delete outliers with `skills/count/scripts/count.py`.')).faults).toHaveLength(1))
