const assert = require('node:assert/strict')
const vscode = require('vscode')
const { readZip } = require('../archives.cjs')
const h = require('../helpers.cjs')
const { inEditor, move, rename } = require('../refactoring.cjs')
const { manifestText, profileText, skillText } = require('../samples.cjs')
const { notification, webview } = require('../window.cjs')

const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs)
const promptTabs = () =>
  tabs()
    .filter(({ label }) => label === 'system_prompt.md')
    .map(({ input, isDirty }) => [input.uri.path.split('/').at(-2), isDirty])
const pageShows = (text) => h.until(async () => (await (await webview('.banner.pass')).innerText('main')).match(text))

async function moveUnsaved(from, to) {
  const edit = new vscode.WorkspaceEdit()
  edit.renameFile(h.uriOf(from), h.uriOf(to))
  assert.ok(await vscode.workspace.applyEdit(edit))
}

describe('A folder that is moved in the editor', () => {
  beforeEach(h.emptyWorkspace)

  it('takes its preview along after F2, and after Undo', async () => {
    h.write({ 'skills/count/SKILL.md': skillText() })
    await h.knownPackages('skills/count')
    await h.open('skills/count/SKILL.md')
    await h.run('skillwright.preview')
    await pageShows('skills/count')
    await h.run('workbench.action.focusFirstEditorGroup')
    await rename('skills/count/SKILL.md', 'count', 'tally', () => h.exists('skills/tally'))
    await pageShows('skills/tally')
    await inEditor('undo', 'skills/tally/SKILL.md', () => h.exists('skills/count'))
    await pageShows('skills/count')
    await h.run('skillwright.preview', h.uriOf('skills/count'))
    assert.deepEqual(
      tabs().map(({ label }) => label),
      ['SKILL.md', 'Preview count'],
    )
  })

  it('stays in the bundle that a page shows and packages', async () => {
    for (const name of ['streak', 'stain', 'plate']) h.write({ [`lab/${name}/SKILL.md`]: skillText(name) })
    await h.knownPackages('lab/plate', 'lab/stain', 'lab/streak')
    const selection = { paths: ['lab/stain', 'lab/streak'].map((path) => h.pathOf(path)) }
    await h.run('skillwright.preview', h.uriOf('lab'), { selection })
    await pageShows('streak')
    await move('lab', 'bench')
    await pageShows('bench')
    await (await webview('.banner.pass')).getByRole('button', { name: 'Package' }).click()
    await notification('Wrote bench.zip')
    assert.deepEqual(Object.keys(await readZip('bench.zip')), ['stain/SKILL.md', 'streak/SKILL.md'])
  })

  it('takes its prompt tab along, with the text that is not saved', async () => {
    h.write({ 'micro/manifest.json': manifestText(), 'micro/specialist.json': profileText({ system_prompt: 'Old.' }) })
    await h.knownPackages('micro')
    await h.run('skillwright.editPrompt', h.uriOf('micro'))
    await h.untilEqual(promptTabs, [['micro', false]])
    await moveUnsaved('micro', 'bio')
    await h.untilEqual(promptTabs, [['bio', false]])

    const editor = await vscode.window.showTextDocument(tabs()[0].input.uri)
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'Mine. '))
    await moveUnsaved('bio', 'micro')
    await h.untilEqual(promptTabs, [['micro', true]])
    assert.equal(h.read('micro/specialist.json'), profileText({ system_prompt: 'Old.' }))
    await vscode.workspace.saveAll()
    assert.equal(h.read('micro/specialist.json'), profileText({ system_prompt: 'Mine. Old.' }))
    assert.ok(!h.exists('bio'))
  })
})
