const assert = require('node:assert/strict')
const vscode = require('vscode')
const { open, read, until, untilEqual, write } = require('../helpers.cjs')
const { frontmatter, templateText } = require('../samples.cjs')
const { notification, page } = require('../window.cjs')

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

  // Before any other SKILL.md is opened, since it is said only once.
  it('tells of the warnings that VS Code adds, and can turn them off', async function () {
    write({ 'own/SKILL.md': frontmatter('name: own\ndescription: Counts.\nauthor: A lab') })
    const { document } = await open('own/SKILL.md')
    if (document.languageId !== 'skill') return this.skip()
    const builtIn = () => vscode.languages.getDiagnostics(document.uri).filter(({ source }) => !source)
    await until(() => builtIn().length > 0)
    await (await notification('VS Code adds its own')).getByRole('button', { name: 'In This Workspace' }).click()
    await untilEqual(builtIn, [])
    assert.deepEqual(JSON.parse(read('.vscode/settings.json')), { 'files.associations': { 'SKILL.md': 'markdown' } })
    await vscode.workspace.getConfiguration('files').update('associations', undefined)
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
