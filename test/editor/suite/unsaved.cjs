const assert = require('node:assert/strict')
const fs = require('node:fs')
const vscode = require('vscode')
const { readZip, writeZip } = require('../archives.cjs')
const h = require('../helpers.cjs')
const { manifestText, profileText, skillText } = require('../samples.cjs')
const { acceptPicks, notification, pick, pressInDialog, webview } = require('../window.cjs')

const FOLDER = 'specialists/microbiologist'
const PROFILE = `${FOLDER}/specialist.json`
const SKILL = 'skills/count/SKILL.md'
const ARCHIVE = 'open-science-specialist-microbiologist-v1.0.0.zip'
const EDITED = skillText().replace('the total', 'my own sum')
const promptIn = (text) => JSON.parse(text).system_prompt

async function typeInPrompt(text) {
  await h.run('skillwright.editPrompt', h.uriOf(FOLDER))
  const editor = await h.until(() => {
    const active = vscode.window.activeTextEditor
    return active.document.uri.path.endsWith('/system_prompt.md') && active
  })
  if (text) await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), text))
  return editor.document
}

async function importPage(files) {
  await writeZip('next.zip', files)
  await h.run('skillwright.import', h.uriOf('next.zip'))
  const frame = await webview('#import')
  return { frame, pressImport: () => frame.getByRole('button', { name: 'Import', exact: true }).click() }
}

/** The text of each copy of a file in the folder of backups. */
const backups = (ending) =>
  fs
    .readdirSync(h.pathOf('.skillwright'), { recursive: true })
    .filter((path) => path.replaceAll('\\', '/').endsWith(ending))
    .map((path) => h.read(`.skillwright/${path}`))

describe('Unsaved text', () => {
  beforeEach(async () => {
    h.emptyWorkspace()
    await h.knownPackages()
    h.write({
      [SKILL]: skillText(),
      [`${FOLDER}/manifest.json`]: manifestText(),
      [PROFILE]: profileText({ system_prompt: 'Old.', skill_ids: ['count'] }),
    })
    await h.knownPackages('skills/count', FOLDER)
    await h.catchUp()
  })

  it('in a prompt tab is previewed, and Package from that tab offers to save it', async () => {
    const prompt = await typeInPrompt('Typed. ')
    await h.run('skillwright.preview')
    const frame = await webview('main')
    await h.until(async () => (await frame.locator('main').textContent()).includes('Typed. Old.'))
    await vscode.window.showTextDocument(prompt, { viewColumn: 1 })
    void h.run('skillwright.package')
    assert.match(await pressInDialog('Save', 'save-first'), /system_prompt\.md/)
    await pressInDialog('Package Without Them')
    await notification('Wrote')
    assert.equal(promptIn((await readZip(ARCHIVE))['specialist.json']), 'Typed. Old.')
    assert.equal(promptIn(h.read(PROFILE)), 'Typed. Old.')
  })

  it('in an ignore file above the Skill is offered to be saved before packaging', async () => {
    h.write({ '.skillignore': '*.log\n', 'skills/count/patients.csv': '1' })
    await h.open('.skillignore')
    await h.replace('.skillignore', '*.log', '*.csv')
    void h.run('skillwright.package', h.uriOf('skills/count'))
    assert.match(await pressInDialog('Save'), /\.skillignore/)
    await notification('Wrote')
    assert.deepEqual(Object.keys(await readZip('count.zip')), ['count/SKILL.md'])
  })

  it("stays out of an export after Don't Save", async () => {
    await typeInPrompt('Typed. ')
    await h.open(SKILL)
    await h.replace(SKILL, 'the total', 'my own sum')
    void h.run('skillwright.exportSpecialist', h.uriOf(FOLDER))
    assert.match(await pressInDialog("Don't Save"), /(?=[^]*system_prompt\.md)(?=[^]*SKILL\.md)/)
    await pick('count')
    await acceptPicks()
    await notification('Wrote')
    const files = await readZip(ARCHIVE)
    assert.deepEqual([String(files[SKILL]), promptIn(files['specialist.json'])], [skillText(), 'Old.'])
    assert.equal(h.read(SKILL), skillText())
  })

  it('is not needed for a prompt tab to follow an import, and to save on top of it', async () => {
    await h.open(PROFILE)
    const prompt = await typeInPrompt('First. ')
    assert.ok(await prompt.save())
    await h.run('workbench.action.focusFirstEditorGroup')
    const next = { system_prompt: 'Next.', description: 'The next version.' }
    const { frame, pressImport } = await importPage({
      'manifest.json': manifestText({ version: '1.1.0' }),
      'specialist.json': profileText(next),
    })
    await frame.getByLabel('Overwrite the installed Specialist').check()
    await pressImport()
    await h.untilEqual(() => prompt.getText(), 'Next.')
    assert.ok(await (await typeInPrompt('Mine. ')).save())
    assert.equal(h.read(PROFILE), profileText({ ...next, system_prompt: 'Mine. Next.' }))
  })

  it('is saved into the copy that is kept of a replaced Skill, and its tab shows the new one', async () => {
    const incoming = skillText('count', '# Count\n\nCount twice.\n')
    await vscode.window.showTextDocument(h.uriOf(SKILL), { viewColumn: 2 })
    await h.run('workbench.action.focusFirstEditorGroup')
    const { frame, pressImport } = await importPage({ 'count/SKILL.md': incoming })
    const document = await h.replace(SKILL, 'the total', 'my own sum')
    await frame.getByLabel('Take the incoming one').check()
    await pressImport()
    await pressInDialog('Save')
    await h.untilEqual(() => [document.getText(), document.isDirty], [incoming, false])
    assert.deepEqual([h.read(SKILL), backups('count/SKILL.md')], [incoming, [EDITED]])
  })

  it('is saved into the copy that is kept of a removed Skill', async () => {
    const bundled = `${FOLDER}/skills/count/SKILL.md`
    fs.renameSync(h.pathOf('skills'), h.pathOf(`${FOLDER}/skills`))
    await h.knownPackages(FOLDER, `${FOLDER}/skills/count`)
    await h.open(bundled)
    await h.replace(bundled, 'the total', 'my own sum')
    void h.run('skillwright.removeSpecialist', h.uriOf(FOLDER))
    await pick('count')
    await acceptPicks()
    assert.doesNotMatch(await pressInDialog('Save'), /Don't Save/)
    await pressInDialog('Remove')
    await notification('A copy is kept')
    assert.deepEqual([h.exists(FOLDER), backups('count/SKILL.md')], [false, [EDITED]])
  })
})
