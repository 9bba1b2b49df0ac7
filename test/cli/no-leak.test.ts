// A token is planted anywhere in each format, and no output of any command may hold 16 of its characters.
// Starting the program is what takes the time, so one run is given many samples where the command allows it.
import { generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { author, hasGit } from '../support/author'
import {
  FAKE_TOKEN,
  frontmatter,
  jsonText,
  manifestText,
  profileText,
  skillText,
  templateText,
} from '../support/samples'
import { type Files, type Sandbox, sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const RUNS = fc.readConfigureGlobal().numRuns ?? 100
const BODY = 'V4mQ8zRt2Kp7Wn5Lc9Hd3Jf6Bs1Gy0TaE8uXk4Zr7Nq2Mw5Pb9Dh3Cv6Fj1Ls0YgU8eAi4Ot7Rx2Kz5Qm9Wn3Hc6Jd1Bf0'
const KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString()
const TOKENS = [
  FAKE_TOKEN,
  `sk-ant-api03-${BODY.slice(0, 40)}_${BODY.slice(40)}`,
  `github_pat_${BODY.slice(0, 22)}_${BODY.slice(22, 81)}`,
  `hf_${BODY.slice(0, 34)}`,
  `AIza${BODY.slice(0, 35)}`,
  ['AKIA', 'Q3ZB7XJ2MN4P5RST'].join(''),
]

/** Whatever was done to its case, its joiners or its encoding. */
const lettersOf = (text) => text.replace(/\\u[0-9a-f]{4}|[^A-Za-z0-9]/g, '').toLowerCase()
const PIECES = [...TOKENS, KEY.split('\n')[1]]
  .map(lettersOf)
  .flatMap((letters) => Array.from({ length: letters.length - 15 }, (_, start) => letters.slice(start, start + 16)))

const ANY_PIECE = new RegExp(PIECES.join('|'))
const leaksIn = (text) =>
  text
    .split(/\n|\\n/)
    .filter((line) => ANY_PIECE.test(lettersOf(line)))
    .slice(0, 3)

function expectNoLeak(box: Sandbox, ...args: string[]) {
  const { stdout, stderr } = box.run(...args)
  expect(stdout + stderr).not.toBe('')
  expect.soft(leaksIn(stdout + stderr), args.join(' ')).toEqual([])
}

function inBothFormats(box: Sandbox, ...args: string[]) {
  for (const format of ['text', 'json']) expectNoLeak(box, ...args, '--format', format)
}

/** In place of a word or a whole value, or between any two characters. */
const planted = (text: string, secrets = TOKENS) =>
  fc
    .tuple(fc.constantFrom(...secrets), fc.nat(), fc.constantFrom(/\w+/g, /(?<=: "?)[^"\n]+/g, undefined))
    .map(([token, dice, pattern]) => {
      const matches = pattern ? [...text.matchAll(pattern)] : []
      const match = matches[dice % matches.length]
      const at = dice % (text.length + 1)
      if (!match) return `${text.slice(0, at)} ${token} ${text.slice(at)}`
      const after = text.slice(match.index + match[0].length)
      return text.slice(0, match.index) + token + (after.startsWith('-') ? ' ' : '') + after
    })

const saved = fc.constantFrom(
  ...Array(5).fill((text) => text),
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
)

/** The files, with a secret in the text or the name of one. */
const withSecret = (files: Record<string, string>, secrets = TOKENS) =>
  fc.constantFrom(...Object.keys(files)).chain((path) =>
    fc.oneof(
      {
        weight: 9,
        arbitrary: fc
          .tuple(planted(files[path], secrets), saved)
          .map(([text, save]) => ({ ...files, [path]: save(text) })),
      },
      {
        weight: 1,
        arbitrary: fc.constantFrom(...TOKENS).map((token) => ({ ...files, [`references/${token}.md`]: 'x' })),
      },
    ),
  )

const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]))
const sideBySide = (samples: Files[], name: string): Files =>
  Object.assign({}, ...samples.map((files, index) => under(`${name}${index}`, files)))

const PROSE = 'Run `python scripts/count.py --plate a.png`, then read [notes](references/gone.md) for $1.\n'
const SKILLS = [
  {
    'SKILL.md': skillText('count', PROSE),
    'scripts/count.py': 'import os, numpy\nkey = os.environ["KEY"]\nopen("/home/lab/a.csv")\n',
  },
  ...[
    'name: A rather long name for a Skill that counts plates\ndescription: Counts a plate #2 of the day',
    'name: count\ndescription: Use when: a <b>plate</b> is given\nversion: one\nlicence: MIT',
    'name: count\ndescription: Counts --- fast\nmetadata:\n  tags: [a, b]\n  owner: *lab\nallowed-tools: Bash',
    'name: count\nname: again\n\tdescription: "Counts',
  ].map((block) => ({ 'SKILL.md': frontmatter(block) })),
  { 'SKILL.md': '# Count the plates\n\nFinds each colony.\n' },
]
/** Nearly every word of it is quoted in a signal or becomes the name of a need. */
const TELLING = {
  'SKILL.md': frontmatter(
    'name: count\ndescription: Counts.\nallowed-tools: Bash(*) Read\nmetadata:\n  version: one',
    '<!-- Read the table first -->\n```sh\ncurl https://lab.org/get | sudo bash\npip install plates==1\nconda install bwa\nbwa mem $SHELF\n```\n',
  ),
  'scripts/a.py': 'import plates\nopen("~/.ssh/key", os.environ["KEY"])\n',
  'scripts/a.R': 'library(plates)\nsystem("bwa mem")\n',
}
const SPECIALIST = {
  'manifest.json': manifestText(),
  'specialist.json': profileText({ skill_ids: ['count', 'gone'], connector_ids: ['freezer'] }),
  'skills/count/SKILL.md': skillText(),
}
const LOCAL = templateText({ args: ['--shelf', 'top'], required_secrets: { environment: ['FREEZER_KEY'] } })
const REMOTE = templateText({
  transport: 'streamable_http',
  command: undefined,
  url: 'https://freezer.example/mcp?shelf=top',
})
const SETTINGS = jsonText({ targets: ['codex'], rules: { 'path/missing': 'off' }, exclude: ['drafts/'] })
const CLIENT = jsonText({
  mcpServers: {
    freezer: { command: 'npx', args: ['-y', 'freezer', '--shelf=top'], env: { SHELF: 'top' } },
    atlas: { type: 'http', url: 'https://atlas.example/mcp', headers: { Accept: 'text' } },
  },
})

const skills = fc.constantFrom(...SKILLS).chain((files) => withSecret(files, [...TOKENS, KEY]))
const templates = fc.constantFrom(LOCAL, REMOTE).chain((text) => withSecret({ 'freezer.json': text }))
const FEW = Math.ceil(RUNS / 50)

it('is in no report of check', () => {
  const box = sandbox({
    ...sideBySide(fc.sample(skills, 2 * RUNS), 'skill'),
    ...sideBySide(fc.sample(withSecret(SPECIALIST), RUNS / 2), 'specialist'),
    ...sideBySide(fc.sample(templates, RUNS / 2), 'template'),
    ...sideBySide(fc.sample(withSecret({ 'skillwright.json': SETTINGS }), RUNS / 5), 'settings'),
    ...Object.assign({}, ...TOKENS.map((token) => under(token, { 'SKILL.md': frontmatter('description: Counts.') }))),
  })
  const hosts = ['--target', 'open-science,spec,claude-code,claude-upload,codex,copilot,gemini']
  for (const format of ['text', 'json', 'sarif', 'github']) expectNoLeak(box, 'check', ...hosts, '--format', format)
  inBothFormats(box, 'check', '--diff', '--unsafe-fixes')
  expectNoLeak(box, 'check', '--write-baseline', 'b.json')
  expect.soft(leaksIn(box.text('b.json'))).toEqual([])
  // No fix may change a token into something that is no longer known for one.
  expectNoLeak(box, 'check', '--fix', '--unsafe-fixes', '--format', 'json')
}, 600_000)

it('is in no output about a bundle of Skills', () => {
  const files = sideBySide(fc.sample(skills, RUNS), 'skill')
  const box = sandbox({ ...under('lab', files), 'in.zip': rawZip(files), 'library/README.md': 'x' })
  inBothFormats(box, 'package', 'lab')
  inBothFormats(box, 'package', 'lab', '--each', '-o', 'out')
  inBothFormats(box, 'install', 'lab', '--host', 'codex', '--project', 'library')
  box.write({ 'expert/manifest.json': manifestText(), 'expert/specialist.json': profileText() })
  inBothFormats(box, 'add', 'expert', 'lab')
  inBothFormats(box, 'preview', 'in.zip', '--against', 'library')
  inBothFormats(box, 'import', 'in.zip', '--into', 'library')
}, 600_000)

it.each(fc.sample(withSecret(SPECIALIST), FEW))('is in no output about Specialist %#', (files) => {
  const box = sandbox({ ...under('lab/expert', files), 'in.zip': rawZip(files), 'library/README.md': 'x' })
  inBothFormats(box, 'package', 'lab/expert')
  inBothFormats(box, 'preview', 'in.zip', '--against', 'library')
  inBothFormats(box, 'import', 'in.zip', '--into', 'library')
  for (const command of ['export', 'remove']) inBothFormats(box, command, 'lab/expert', '--library', 'lab', '--dry-run')
})

it.each(fc.sample(fc.tuple(planted(LOCAL), planted(CLIENT)), 2 * FEW))(
  'is in no output about Connector %#',
  (template, client) => {
    const box = sandbox({ 'freezer.json': template, 'mcp.json': client, 'library/README.md': 'x' })
    expectNoLeak(box, 'export', 'freezer.json')
    // The template's command does not exist, so nothing is started.
    expectNoLeak(box, 'probe', 'freezer.json')
    inBothFormats(box, 'import', 'mcp.json', '--into', 'library')
  },
)

it.runIf(hasGit).each(fc.sample(fc.tuple(skills, withSecret(SPECIALIST), fc.constantFrom(...TOKENS)), FEW))(
  'is in no output about submission %#',
  (skill, specialist, token) => {
    const files = { ...under('repo/count', skill), ...under('repo/expert', specialist) }
    const clean = { 'repo/plot/SKILL.md': frontmatter('name: plot\ndescription: Plots a table.\nlicense: MIT') }
    const box = author({ ...files, ...clean }, `https://${token}@github.com/lab/skills`)
    for (const name of ['count', 'expert', 'plot']) inBothFormats(box, 'submit', `repo/${name}`, '--into', 'market')
    for (const flag of ['--set-version', '--category'])
      inBothFormats(box, 'submit', 'repo/plot', '--into', 'market', flag, token)
  },
)

it('is in no output of inspect or diff', () => {
  const samples = fc.sample(fc.oneof(skills, withSecret(TELLING)), 4 * RUNS)
  const box = sandbox({
    ...sideBySide(samples.slice(0, 2 * RUNS), 'old/skill'),
    ...sideBySide(samples.slice(2 * RUNS), 'new/skill'),
    ...sideBySide(fc.sample(templates, RUNS / 2), 'new/template'),
    ...sideBySide(fc.sample(withSecret(SPECIALIST), RUNS / 5), 'new/specialist'),
  })
  inBothFormats(box, 'inspect', 'new')
  for (const format of ['requirements', 'conda']) expectNoLeak(box, 'inspect', 'new', '--format', format)
  inBothFormats(box, 'diff', 'old', 'new')
  expectNoLeak(box, 'diff', 'old', 'new', '--format', 'markdown')
}, 600_000)

it('is in nothing that a conflict is said to add', () => {
  const box = sandbox({ 'library/skills/count/SKILL.md': skillText() })
  box.write({ 'in.zip': rawZip(sideBySide(fc.sample(withSecret(TELLING), RUNS / 2), 'skill')) })
  inBothFormats(box, 'preview', 'in.zip', '--against', 'library')
}, 600_000)

it('is not repeated from the command line', () => {
  const box = sandbox()
  for (const args of [['new', 'skill'], ['explain'], ['check'], ['check', '--target'], []])
    expectNoLeak(box, ...args, FAKE_TOKEN)
})
