// What differs on Windows: drives, backslashes, letter case, device names and .cmd programs.
// It needs no build tool, so that Windows' Node can run it under Wine: `node test/windows/journey.mjs`.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { after, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import JSZip from 'jszip'
import { StreamMessageReader, StreamMessageWriter, createMessageConnection } from 'vscode-languageserver/node'

assert.equal(process.platform, 'win32')

const PROGRAM = resolve('dist/skillwright.js')
const SERVER = 'test/connector/servers/scripted.mjs'
const home = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'Études de María ')))
after(() => fs.rmSync(home, { recursive: true, maxRetries: 5 }))

const skill = (name, description = 'Use when a plate is given.', body = 'Count the colonies.') =>
  `---\r\nname: ${name}\r\ndescription: ${description}\r\n---\r\n${body}\r\n`
const FAULTY = skill('count', 'Use when: a plate is given.')

/** A new folder with these files, and the program run inside it. */
function folderWith(files = {}) {
  const root = fs.mkdtempSync(join(home, 'lab '))
  const path = (file) => join(root, file)
  for (const [file, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(path(file)), { recursive: true })
    fs.writeFileSync(path(file), content)
  }
  function run(args, { status = 0, cwd = root, env = process.env } = {}) {
    const result = spawnSync(process.execPath, [PROGRAM, ...args], { cwd, env, encoding: 'utf8', input: '' })
    const output = result.stdout + result.stderr
    assert.equal(result.status, status, `${args.join(' ')}\n${output}`)
    return args.includes('json') ? JSON.parse(result.stdout) : output
  }
  return { root, path, run, report: (args, options) => run([...args, '--format', 'json'], options) }
}

const entriesOf = async (file) => Object.keys((await JSZip.loadAsync(fs.readFileSync(file))).files).sort()

test('checks, fixes, packages, imports and replaces a Skill', async () => {
  const body = 'Follow [the notes](references/résumé.md).'
  const { path, run, report } = folderWith({
    'my skills/count/SKILL.md': skill('count', 'Use when: a plate is given.', body),
    'my skills/count/references/résumé.md': 'Notes.',
    'my skills/count/Thumbs.db': 'x',
  })
  assert.match(run(['check', '.\\my skills\\'], { status: 1 }), /^my skills\/count\/SKILL\.md:3:22: error/m)
  run(['check', '--fix'])
  assert.doesNotMatch(fs.readFileSync(path('my skills/count/SKILL.md'), 'utf8'), /[^\r]\n/)
  run(['package', path('my skills/count'), '-o', 'out\\count.zip'])
  assert.deepEqual(await entriesOf(path('out/count.zip')), ['count/SKILL.md', 'count/references/résumé.md'])
  run(['package', 'my skills\\count', '-o', 'OUT\\Count.zip'], { status: 1 })
  run(['package', 'my skills\\count', '-o', 'out\\count.zip', '--force'])
  assert.equal(report(['preview', 'out\\count.zip']).installable, true)

  const installed = path('lib/skills/count/references/résumé.md')
  run(['import', 'out\\count.zip', '--into', path('lib')])
  fs.writeFileSync(installed, 'Edited.')
  run(['import', 'out\\count.zip', '--into', 'lib', '--choose', 'count=incoming'])
  assert.equal(fs.readFileSync(installed, 'utf8'), 'Notes.')
})

test('starts, imports, exports and removes a Specialist', async () => {
  const { path, run, report } = folderWith()
  run(['new', 'specialist', 'Données Steward'])
  run(['new', 'skill', 'unit-check', '--into', '.\\donnees-steward'])
  run(['package', resolve('examples/specialists/data-steward'), '-o', 'steward.zip'])
  run(['import', 'steward.zip', '--into', 'lib'])
  const place = ['lib\\specialists\\data-steward', '--library', path('lib')]
  run(['export', ...place, '--skills', 'unit-check', '-o', 'again.zip'])
  assert.deepEqual(await entriesOf(path('again.zip')), await entriesOf(path('steward.zip')))
  assert.doesNotMatch(fs.readFileSync(path('lib/skillwright.lock'), 'utf8'), /\\/)
  run(['remove', ...place, '--expect', report(['remove', ...place, '--dry-run']).revision])
  assert.ok(!fs.existsSync(path('lib/specialists/data-steward')))
})

test('finds one Skill, however its path is spelled', () => {
  const { root, path, report } = folderWith({ 'skills/count/SKILL.md': skill('count') })
  const folder = path('skills/count')
  for (const paths of [
    [folder[0].toLowerCase() + folder.slice(1), folder],
    [folder.replaceAll('\\', '/')],
    [`\\\\?\\${folder}`],
    ['SKILLS\\COUNT'],
    ['skills\\count\\skill.md'],
    [folder.toUpperCase(), 'skills'],
  ]) {
    const { packages, diagnostics } = report(['check', ...paths])
    assert.deepEqual([packages.map((found) => found.path), diagnostics], [['skills/count'], []], paths.join(' '))
  }
  const { packages, diagnostics } = report(['check'], { cwd: join(root.toLowerCase(), 'SKILLS/Count') })
  assert.deepEqual([packages.map((found) => found.path), diagnostics], [['.'], []])
})

test('works on another drive', { skip: home[0] === PROGRAM[0] && 'There is one drive here.' }, () => {
  const { path, run, report } = folderWith({ 'count/SKILL.md': FAULTY })
  const cwd = dirname(PROGRAM)
  const [{ file }] = report(['check', path('count')], { cwd, status: 1 }).diagnostics
  assert.equal(fs.readFileSync(resolve(cwd, file), 'utf8'), FAULTY)
  run(['check', path('count'), '--fix'], { cwd })
  run(['package', path('count'), '-o', path('count.zip')], { cwd })
  run(['import', path('count.zip'), '--into', path('lib')], { cwd })
  assert.ok(fs.existsSync(path('lib/skills/count/SKILL.md')))
})

test('gives SARIF a whole address for a file on another drive', { skip: home[0] === PROGRAM[0] }, () => {
  const { path, run } = folderWith({ 'count/SKILL.md': FAULTY })
  const log = run(['check', path('count'), '--format', 'sarif'], { cwd: dirname(PROGRAM), status: 1 })
  assert.match(log, /"uri": "file:\/\/\/[a-z]:\/.*%20.*SKILL\.md"/i)
})

test('replaces a Skill whose names have changed only in letter case', () => {
  const { path, run, report } = folderWith({
    'new/count/SKILL.md': skill('count'),
    'new/count/Notes.md': 'Notes.',
    'new/count/scripts/a.py': 'x = 1',
    'lib/skills/count/SKILL.md': skill('count'),
    'lib/skills/count/notes.md': 'Notes.',
    'lib/skills/count/Scripts/a.py': 'x = 1',
    'lib/skills/count/Scripts/.env': 'A=1',
  })
  const { packages, warnings, backup } = report(['import', 'new', '--into', 'lib', '--choose', 'count=incoming'])
  assert.deepEqual(
    packages[0].differences.map(({ change, path }) => `${change} ${path}`),
    ['added Notes.md', 'removed Scripts/a.py', 'removed notes.md', 'added scripts/a.py'],
  )
  assert.match(warnings.join(), /Scripts\/\.env is not part of the installed package/)
  assert.deepEqual(fs.readdirSync(path('lib/skills/count')).sort(), ['Notes.md', 'SKILL.md', 'scripts'])
  assert.ok(fs.existsSync(path(`${backup}/skills/count/Scripts/.env`)))
  run(['check', 'lib'])
})

test('obeys no settings file that Linux would pass over', () => {
  const { run } = folderWith({ 'count/SKILL.md': FAULTY, 'Skillwright.json': '{ "exclude": ["count"] }' })
  assert.match(run(['check'], { status: 1 }), /has no effect/)
})

test('uninstalls by the paths that install took', () => {
  const { path, run } = folderWith({ 'My Skills/count/SKILL.md': skill('count'), 'project/a.txt': '' })
  const place = ['--host', 'claude-code', '--project', 'project']
  for (const typed of ['My Skills\\*', 'my skills\\COUNT']) {
    run(['install', typed, ...place])
    assert.match(run(['uninstall', 'COUNT', ...place], { status: 1 }), /Did you mean "count"/)
    run(['uninstall', typed, ...place])
    assert.ok(!fs.existsSync(path('project/.claude/skills/count')))
  }
})

test('takes ~, and the quote that PowerShell leaves of a last backslash', () => {
  const { root, run, report } = folderWith({ 'my skills/count/SKILL.md': skill('count') })
  const env = { ...process.env, USERPROFILE: root }
  for (const typed of ['~\\my skills', '.\\my skills"'])
    assert.equal(report(['check', typed], { env }).packages.length, 1)
  run(['check', '--write-baseline', '~\\known.json'], { env })
  run(['package', 'my skills\\count', '-o', 'out dir"'])
  assert.ok(['known.json', 'out dir/count.zip'].every((file) => fs.existsSync(join(root, file))))
  assert.match(run(['check', 'my skills" --fix'], { status: 2 }), /Remove the backslash/)
})

test('reports a link whose letter case is wrong, though this disk would follow it', () => {
  const { report } = folderWith({
    'count/SKILL.md': skill('count', undefined, 'Follow [the notes](references/Notes.md).'),
    'count/references/notes.md': 'Notes.',
  })
  assert.match(report(['check']).diagnostics[0].message, /references\/notes\.md/)
})

test('gives GitHub a path from the root of the repository', () => {
  const { path, run } = folderWith({ '.git/HEAD': '', 'skills/count/SKILL.md': FAULTY })
  assert.match(
    run(['check', '--format', 'github'], { cwd: path('skills'), status: 1 }),
    /file=skills\/count\/SKILL\.md,/,
  )
})

test('writes no file with the name of a device', async () => {
  const zip = new JSZip().file('count/SKILL.md', skill('count')).file('count/scripts/aux.py', '')
  const { root, run } = folderWith({ 'count.zip': await zip.generateAsync({ type: 'nodebuffer' }) })
  assert.match(run(['new', 'skill', 'con'], { status: 1 }), /device CON/)
  assert.match(run(['import', 'count.zip', '--into', 'lib'], { status: 1 }), /device AUX/)
  assert.ok(!fs.readdirSync(root, { recursive: true }).some((path) => /con$|aux|SKILL\.md/.test(path)))
})

test('leaves out only the Skills whose files Windows cannot hold, and says so beforehand', async () => {
  const zip = new JSZip()
  for (const name of ['clean', 'con', 'device', 'twins']) zip.file(`${name}/SKILL.md`, skill(name))
  zip.file('device/aux.txt', 'x').file('twins/Notes.md', 'a').file('twins/notes.md', 'b')
  const { path, run, report } = folderWith({ 'all.zip': await zip.generateAsync({ type: 'nodebuffer' }) })
  const { packages } = report(['preview', 'all.zip', '--against', '.'], { status: 1 })
  assert.deepEqual(
    packages.map(({ disposition }) => disposition),
    ['install', null, null, null],
  )
  assert.match(run(['import', 'all.zip', '--into', 'lib'], { status: 1 }), /same name on this computer/)
  assert.deepEqual(fs.readdirSync(path('lib/skills')), ['clean'])
  assert.match(run(['package', 'lib\\skills\\clean', '-o', 'con.zip'], { status: 1 }), /device CON/)
})

test('expands a wildcard, which the shell has left as it is', () => {
  const files = ['count', 'Culture (old)', 'plot'].map((name) => [
    `skills/${name}/SKILL.md`,
    skill(name[0].toLowerCase() + name.length),
  ])
  const { run, report } = folderWith(Object.fromEntries(files))
  const found = (pattern) =>
    report(['check', pattern])
      .packages.map(({ path }) => path)
      .sort()
  assert.deepEqual(found('skills\\c*'), ['skills/Culture (old)', 'skills/count'])
  assert.deepEqual(found('skills/*(ol?)'), ['skills/Culture (old)'])
  assert.match(run(['check', 'skills\\z*'], { status: 2 }), /does not exist/)
})

const template = (command, ...args) =>
  JSON.stringify({
    ...{ schema_version: 1, kind: 'open-science.connector', name: 'freezer', display_name: 'Freezer' },
    ...{ transport: 'stdio', command, args },
  })

test('probes a server that is a .cmd file, as npx is, and its arguments arrive whole', () => {
  const tool = { name: 'find_sample', description: 'Finds a sample, déjà vu.', inputSchema: { type: 'object' } }
  const { path, report } = folderWith({
    // npm's own .cmd files set a title too. Without one, Node stops at its start under Wine.
    'my tools/freezer.cmd': `@title freezer\r\n@"${process.execPath}" "${resolve(SERVER)}" %*\r\n`,
    'freezer.json': template('freezer', JSON.stringify({ first: { tools: [tool] } })),
  })
  const env = { ...process.env, PATH: `${path('my tools')};${process.env.PATH}` }
  const { tools } = report(['probe', 'freezer.json'], { env })
  assert.deepEqual(tools, [{ name: tool.name, description: tool.description, parameters: [] }])
})

test("names a server's program that is missing", () => {
  const { report } = folderWith({ 'freezer.json': template('no-such-freezer') })
  const { message, errorOutput } = report(['probe', 'freezer.json'], { status: 1 })
  // Wine's cmd.exe ends with another status than Windows' does, so there the name comes from its own complaint.
  assert.match(`${message} ${errorOutput}`, /no-such-freezer/)
})

test('answers an editor under the address that the editor uses', { timeout: 120_000 }, async () => {
  const { root, path } = folderWith({ 'count/SKILL.md': skill('count') })
  // VS Code writes the drive as c%3A, and other editors as C:.
  const asVsCode = (url) => url.replace(/\/([A-Z]):/, (_, drive) => `/${drive.toLowerCase()}%3A`)
  for (const spell of [asVsCode, (url) => url]) {
    const [rootUri, uri] = [root, path('count/SKILL.md')].map((file) => spell(pathToFileURL(file).href))
    const server = spawn(process.execPath, [PROGRAM, 'lsp', '--stdio'])
    // Otherwise a server that is stopped halfway through a message leaves a timer that never lets this program end.
    const reader = Object.assign(new StreamMessageReader(server.stdout), { partialMessageTimeout: 0 })
    const editor = createMessageConnection(reader, new StreamMessageWriter(server.stdin))
    const reported = new Promise((done) =>
      editor.onNotification('textDocument/publishDiagnostics', (report) => report.diagnostics.length && done(report)),
    )
    editor.listen()
    try {
      const workspaceFolders = [{ uri: rootUri, name: 'lab' }]
      await editor.sendRequest('initialize', { processId: null, rootUri, workspaceFolders, capabilities: {} })
      await editor.sendNotification('initialized', {})
      const textDocument = { uri, languageId: 'markdown', version: 1, text: FAULTY }
      await editor.sendNotification('textDocument/didOpen', { textDocument })
      const report = await reported
      assert.deepEqual([report.uri, report.diagnostics.map(({ code }) => code)], [uri, ['skill/yaml-syntax']])
    } finally {
      editor.dispose()
      server.kill()
      await once(server, 'exit')
    }
  }
})
