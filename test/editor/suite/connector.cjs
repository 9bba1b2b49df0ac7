const assert = require('node:assert/strict')
const { join } = require('node:path')
const vscode = require('vscode')
const { applyFix, exists, fault, noFaults, open, read, run, until, write } = require('../helpers.cjs')
const { templateText } = require('../samples.cjs')
const { answer, notification, page, palette, pick, pressInDialog, quickInput } = require('../window.cjs')

const SECRET = 'tr0ub4dor-and-3'
const NEEDS_KEY = { required_secrets: { environment: ['FREEZER_KEY'] } }

const report = (pattern) =>
  until(() =>
    vscode.window.visibleTextEditors
      .map(({ document }) => document)
      .find((document) => document.uri.scheme === 'skillwright-report' && pattern.test(document.getText())),
  )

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

  it('tests a connection from the lens, and keeps a secret only when asked', async () => {
    const args = [join(__dirname, '../../connector/servers/stdio.mjs'), 'echoing']
    write({ 'freezer.json': templateText({ command: 'node', args, ...NEEDS_KEY }) })
    await open('freezer.json')
    const start = async () => {
      await page().locator('.codelens-decoration a', { hasText: 'Test Connection' }).click()
      return pressInDialog('Run')
    }
    assert.match(await start(), /node .*stdio\.mjs"? echoing[^]*will be asked/)
    await quickInput().locator('input[type=password]').waitFor()
    await answer(SECRET)
    const document = await report(/Connected to freezer 2\.1\.0/)
    assert.equal(document.languageId, 'plaintext')
    assert.match(document.getText(), /\*\*\* alone/)

    await run('skillwright.forgetSecrets')
    await notification('keeps no secret')
    await (await notification('Keep its secrets')).getByRole('button', { name: 'Keep Secrets' }).click()
    assert.match(await start(), /kept in secret storage/)
    await run('skillwright.forgetSecrets')
    await notification('Forgot 1 secret')
  })
})
