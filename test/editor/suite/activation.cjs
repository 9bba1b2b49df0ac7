const assert = require('node:assert/strict')
const vscode = require('vscode')
const { open, until, write } = require('../helpers.cjs')
const { templateText } = require('../samples.cjs')
const { page } = require('../window.cjs')

// First by name, since the server stays once it has started.
describe('Activation', () => {
  const extension = vscode.extensions.getExtension('skillwright.skillwright')

  it('starts no server and shows no view without a package', async () => {
    write({ 'notes.md': '# Notes\n', 'manifest.json': '{ "name": "A web app" }' })
    await open('notes.md')
    await open('manifest.json')
    await until(() => extension.isActive)
    assert.equal(extension.exports.isServerStarted(), false)
    assert.equal(await page().locator('.activitybar').getByRole('tab', { name: 'Skillwright' }).count(), 0)
  })

  it('starts the server when a template appears under any name', async () => {
    write({ 'tools/freezer.json': templateText() })
    await until(() => extension.exports.isServerStarted())
  })

  it('implements every command that it declares', async () => {
    const registered = await vscode.commands.getCommands()
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command)
    assert.deepEqual(
      declared.filter((command) => !registered.includes(command)),
      [],
    )
  })
})
