const assert = require('node:assert/strict')
const { join } = require('node:path')
const vscode = require('vscode')
const { applyFix, exists, fault, noFaults, open, read, run, until, uriOf, write } = require('../helpers.cjs')
const { templateText } = require('../samples.cjs')
const {
  answer,
  notification,
  page,
  palette,
  pick,
  pressInDialog,
  quickInput,
  screenshot,
  setTheme,
  webview,
} = require('../window.cjs')

const SECRET = 'tr0ub4dor-and-3'
const NEEDS_KEY = { required_secrets: { environment: ['FREEZER_KEY'] } }

describe('Connector templates', () => {
  it('marks a credential, and turns it into a required secret', async () => {
    write({ 'leaky.json': templateText({ name: 'leaky', args: ['--api-key', SECRET] }) })
    const { document } = await open('leaky.json')
    const { range, message } = await fault('leaky.json', /embedded-credential/)
    assert.equal(document.getText(range), '"--api-key"')
    assert.ok(!message.includes(SECRET))
    await applyFix('leaky.json', range, /ask for API_KEY/)
    await noFaults('leaky.json')
    assert.deepEqual(JSON.parse(document.getText()).required_secrets, { environment: ['API_KEY'] })
    assert.ok(!document.getText().includes(SECRET))
  })

  it("exports into a client's file, and keeps its comments", async () => {
    write({
      'shared.json': templateText({ name: 'shared', ...NEEDS_KEY }),
      '.gemini/settings.json': '{\n  // Mine\n}\n',
    })
    await open('shared.json')
    await palette('Skillwright: Export Connector')
    await pick('Gemini CLI')
    await pick('Add to .gemini/settings.json')
    await notification('Set FREEZER_KEY')
    assert.match(read('.gemini/settings.json'), /\/\/ Mine[^]*"FREEZER_KEY": "\$\{FREEZER_KEY\}"/)
  })

  it("imports from a client's file by its code action", async () => {
    write({ '.mcp.json': JSON.stringify({ mcpServers: { 'Cold Room': { command: 'cold', env: { KEY: SECRET } } } }) })
    await open('.mcp.json')
    await applyFix('.mcp.json', new vscode.Range(0, 3, 0, 3), /Import these MCP servers/)
    await until(() => exists('connectors/cold-room.json'))
    assert.deepEqual(JSON.parse(read('connectors/cold-room.json')).required_secrets, { environment: ['KEY'] })
  })

  it('opens a server that the app would refuse as a draft, without its secret', async () => {
    const limited = { command: 'lab', args: ['--max-tokens', '4096', '--api-key', SECRET], env: { LOG_LEVEL: 'error' } }
    write({ 'mcp.json': JSON.stringify({ limited }) })
    void run('skillwright.importConnectors', uriOf('mcp.json'))
    assert.match(await pressInDialog('Open as Draft'), /--max-tokens/)
    await fault('connectors/limited.json', /embedded-credential/)
    await until(() => vscode.window.activeTextEditor?.document.uri.path.endsWith('connectors/limited.json'))
    assert.deepEqual(JSON.parse(read('connectors/limited.json')).args, ['--max-tokens', '4096'])
    await until(() =>
      vscode.window.visibleTextEditors.some(({ document }) => /LOG_LEVEL was dropped/.test(document.getText())),
    )
    await screenshot('connector-draft')
  })
})

describe('The page of a connection test', () => {
  const serving = (name, ...args) => ({
    command: 'node',
    args: [join(__dirname, '../../connector/servers', name), ...args],
  })
  const lens = () => page().locator('.codelens-decoration a', { hasText: 'Test Connection' })
  const showing = (headline) => webview(`.banner strong:text-is("${headline}")`)
  const press = (frame, name) => frame.getByRole('button', { name }).click()
  async function isKnown(path) {
    const { packages } = await vscode.extensions.getExtension('skillwright.skillwright').activate()
    await until(async () => (await packages()).some((each) => vscode.Uri.file(each.path).fsPath === uriOf(path).fsPath))
  }
  async function type(secret) {
    await quickInput().locator('input[type=password]').waitFor()
    await answer(secret)
  }
  async function inBothThemes(name) {
    for (const [theme, kind] of [
      ['Default Light Modern', 'light'],
      ['Default Dark Modern', 'dark'],
    ]) {
      await setTheme(theme)
      await webview(`body.vscode-${kind}`)
      await screenshot(`${name}-${kind}`)
    }
  }

  after(() => setTheme(undefined))

  it('keeps a secret only when asked, and does not lose it to a retyping that is given up', async () => {
    write({ 'freezer.json': templateText({ ...serving('stdio.mjs', 'echoing'), ...NEEDS_KEY }) })
    await open('freezer.json')
    await lens().click()
    assert.match(await pressInDialog('Run'), /node .*stdio\.mjs"? echoing[^]*will be asked/)
    await type(SECRET)
    const frame = await showing('Connected')
    assert.match(await frame.locator('main').innerText(), /Connected to freezer 2\.1\.0[^]*\*\*\* alone/)

    await run('skillwright.forgetSecrets')
    await notification('has no saved secrets')
    await (await notification('Keep its secrets')).getByRole('button', { name: 'Keep Secrets' }).click()
    await press(frame, 'Test Again')
    assert.match(await pressInDialog('Enter Secrets Again'), /kept in secret storage/)
    await quickInput().locator('input[type=password]').press('Escape')
    await run('skillwright.forgetSecrets')
    await notification('Forgot 1 secret')
  })

  it('shows the tools, and then no earlier success during a hang, after Cancel or after a failure', async () => {
    const properties = { id: { type: 'string', description: 'Its barcode.' }, unit: { enum: ['ml', 'ul'] } }
    const tools = [
      {
        name: 'find_sample',
        description: 'Finds a <b>sample</b>.',
        inputSchema: { type: 'object', properties, required: ['id'] },
      },
      { name: 'list_racks', description: 'Lists the racks of a freezer.', inputSchema: { type: 'array' } },
    ]
    write({
      'racks.json': templateText({ name: 'racks', ...serving('scripted.mjs', JSON.stringify({ first: { tools } })) }),
    })
    const editor = await open('racks.json')
    await lens().click()
    await pressInDialog('Run')
    const frame = await showing('Connected, with warnings')
    assert.match(
      await frame.locator('#tools').innerText(),
      /<b>sample<\/b>[^]*id\s+string\s+required[^]*rejected by clients/,
    )
    await inBothThemes('connection-tools')
    await frame.getByRole('searchbox').fill('unit')
    assert.deepEqual(await frame.locator('summary .name').allInnerTexts(), ['find_sample'])

    async function testAgain(script) {
      const text = templateText({ name: 'racks', command: 'node', args: ['-e', script] })
      await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, editor.document.lineCount, 0), text))
      await frame.locator('.outdated').waitFor()
      await press(frame, 'Test Again')
      await pressInDialog('Run')
    }
    await testAgain('setInterval(() => {}, 1e3)')
    await showing('Testing…')
    await frame.locator('#waited', { hasText: / [1-9]\d* of at most 90/ }).waitFor()
    assert.doesNotMatch(await frame.locator('main').innerText(), /Connected|find_sample/)
    await inBothThemes('connection-hang')
    await press(frame, 'Cancel')
    await showing('Cancelled')
    assert.doesNotMatch(await frame.locator('main').innerText(), /Connected|find_sample/)
    await inBothThemes('connection-cancelled')

    await testAgain('console.error("No module named racks"); process.exit(3)')
    await showing('Not connected')
    assert.match(await frame.locator('main').innerText(), /status 3[^]*What to do[^]*No module named racks/)
    await inBothThemes('connection-failed')
  })

  it('says whether a closed template is still the one that was tested, and follows its move', async () => {
    const textFor = (mode) => templateText({ name: 'shelf', ...serving('stdio.mjs', mode) })
    write({ 'shelf.json': textFor('paged') })
    await isKnown('shelf.json')
    void run('skillwright.testConnection', uriOf('shelf.json'))
    await pressInDialog('Run')
    const frame = await showing('Connected')
    write({ 'shelf.json': textFor('echoing') })
    await frame.locator('.outdated').waitFor()
    write({ 'shelf.json': textFor('paged') })
    await frame.locator('.outdated').waitFor({ state: 'hidden' })

    const move = new vscode.WorkspaceEdit()
    move.renameFile(uriOf('shelf.json'), uriOf('cellar/shelf.json'))
    await vscode.workspace.applyEdit(move)
    await isKnown('cellar/shelf.json')
    await press(frame, 'Test Again')
    assert.match(await pressInDialog('Cancel'), /It starts in .*cellar,/)
  })

  it('tests again at once after its page is closed, while the first program is still being stopped', async () => {
    const script =
      'process.on("SIGTERM", () => {}); require("fs").writeFileSync("up.txt", ""); setInterval(() => {}, 1e3)'
    write({ 'slow.json': templateText({ name: 'slow', command: 'node', args: ['-e', script] }) })
    await isKnown('slow.json')
    const first = run('skillwright.testConnection', uriOf('slow.json'))
    await pressInDialog('Run')
    await until(() => exists('up.txt'))
    await run('workbench.action.closeAllEditors')
    void run('skillwright.testConnection', uriOf('slow.json'))
    assert.match(await pressInDialog('Cancel'), /to test slow/)
    await first
  })

  it('starts one test on a double click', async () => {
    const script = 'require("fs").appendFileSync("starts.txt", "x")'
    write({ 'once.json': templateText({ name: 'once', command: 'node', args: ['-e', script] }) })
    await open('once.json')
    const runs = [1, 2].map(() => run('skillwright.testConnection', uriOf('once.json')))
    await pressInDialog('Run')
    // A second test would wait in a dialog of its own.
    await Promise.all(runs)
    assert.equal(read('starts.txt'), 'x')
  })
})
