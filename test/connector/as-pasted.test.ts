import { expect, it } from 'vitest'
import { check, fixed } from '../support/check'
import { jsonText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { SECRET, local } from './samples'

const FILE = 'freezer.json'
const started = (command, ...args) => ({ [FILE]: local({ command, args }) })
const argsAfterFix = (files) => JSON.parse(fixed(files, { unsafe: true }).text(FILE)).args
const codesOf = (files) => check(files).diagnostics.map(({ code }) => code)

it.each([
  ['–y', '-y'],
  ['—read-only', '--read-only'],
  ['‑‑port=80', '--port=80'],
  ['--db="C:\\a b.db"', '--db=C:\\a b.db'],
  ['"C:\\My Data\\s.py"', 'C:\\My Data\\s.py'],
])('mends the argument %s', (typed, meant) => {
  expect(codesOf(started('lab', typed))).toEqual(['connector/pasted-argument'])
  expect(argsAfterFix(started('lab', typed))).toEqual([meant])
})

it('lets the user choose where a dash may stand for one hyphen or two', () => {
  const [{ fixes }] = check(started('java', '–jar')).diagnostics
  expect(fixes.map(({ safety, edits }) => `${safety} ${edits[0].text}`)).toEqual(['manual "--jar"', 'manual "-jar"'])
})

it.each([
  ['cmd', '/c', '"C:\\My Data\\s.bat"'],
  ['ssh', 'lab', '"/my data/s"'],
  ['lab', '"a phrase"', '– and so on'],
])('leaves the arguments of %s', (...words) => {
  expect(codesOf(started(...words))).not.toContain('connector/pasted-argument')
})

it.each(['–', '––', '–-'])('knows a secret after %s', (dash) => {
  const { status, stdout, stderr } = sandbox(started('lab', `${dash}api-key`, SECRET)).run('export', FILE)
  expect([status, (stdout + stderr).includes(SECRET)]).toEqual([1, false])
})

it.each([String.raw`\\lab\share\run.py`, String.raw`\\nas\runs\new.py`])('keeps the share in %s', (path) => {
  expect(argsAfterFix({ [FILE]: local({ args: ['@'] }).replace('@', path) })).toEqual([path])
})

it('hints at a relative path, and tells the paths of a container from those of the computer', () => {
  expect(codesOf(started('node', './server.js'))).toEqual(['connector/relative-path'])
  const { diagnostics } = check(started('docker', 'run', '--mount', 'type=bind,src=/lab,dst=/data', 'lab', '/data'))
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringMatching(/src=\/lab.*will have to change it/),
    expect.stringMatching(/^"\/data".*leave it/),
  ])
})

it.each([[FILE], ['.']])('preview %s answers as check does', (...args) => {
  expect(sandbox(started('lab')).report('preview', ...args)).toMatchObject({
    status: 0,
    installable: true,
    verdict: 'imports',
    hosts: [{ accepts: true }],
  })
  const refused = sandbox(started('lab', '--api-key', 'x')).report('preview', ...args)
  expect(refused).toMatchObject({ status: 1, installable: false, packages: [{ outcome: 'refused' }] })
})

it('preview says that a setting hides why a template is refused', () => {
  const settings = jsonText({ rules: { 'connector/embedded-credential': 'off' } })
  const box = sandbox({ ...started('lab', '--max-tokens', '9'), 'skillwright.json': settings })
  expect(box.report('preview', FILE)).toMatchObject({ status: 1, summary: expect.stringContaining('hid 1 fault') })
})

it('probe advises to split a command line', () => {
  expect(sandbox(started('no-such-lab server.js')).report('probe', FILE).advice).toContain('"args"')
})

it('probe and import repeat the warning that explains a failure', () => {
  const box = sandbox(started('no-such-lab server.js'))
  for (const { stdout, stderr } of [box.run('probe', FILE), box.run('import', FILE, '--into', 'library')])
    expect(stdout + stderr).toContain('This whole command line')
})

const server = (name) => `"${name}": { "command": "${name}", "args": [] }`

it.each([
  `{ "mcpServers": { ${server('a')} }, "mcpServers": { ${server('b')} } }`,
  `{ "mcpServers": { ${server('a')} }, ${server('b')}, "statusLine": { "command": "date" } }`,
  `{ "mcpServers": { ${server('a')}, ${server('b')}, ${server('b')} } }`,
  `{ "mcpServers": { ${server('a')}, ${server('b')} }, ${server('A')}, ${server('_old')} }`,
])('imports every server of %s', (text) => {
  const { status, servers } = sandbox({ '.mcp.json': text }).report('import', '.mcp.json', '--into', '.')
  expect([status, servers.map(({ name }) => name).sort()]).toEqual([0, ['a', 'b']])
})

it('takes the server that a client reads, and no setting for a server', () => {
  const old = '"a": { "command": "old" }'
  const box = sandbox({ 'settings.json': `{ "mcpServers": { ${old}, ${server('a')} }, ${server('formatter')} }` })
  const notes = expect.arrayContaining([{ message: expect.stringContaining('second, different server') }])
  expect(box.report('import', 'settings.json', '--into', '.')).toMatchObject({ status: 0, servers: [{ notes }] })
  expect(JSON.parse(box.text('connectors/a.json')).command).toBe('a')
})

it('marks the relative path itself, and shows no password in it', () => {
  const { diagnostics } = check(started('npx', 'a.b-mcp', `./d.db?password=${SECRET}`))
  const { marked, message } = diagnostics.find(({ code }) => code === 'connector/relative-path')
  expect([marked.startsWith('"./d.db'), message.includes(SECRET)]).toEqual([true, false])
})

it('rebases an --env-file', () => {
  const box = sandbox({ '.env': '', '.mcp.json': jsonText({ lab: { command: 'node', args: ['--env-file', '.env'] } }) })
  box.run('import', '.mcp.json', '--into', '.')
  expect(JSON.parse(box.text('connectors/lab.json')).args).toEqual(['--env-file', '../.env'])
})
