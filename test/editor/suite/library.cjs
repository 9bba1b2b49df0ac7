const assert = require('node:assert/strict')
const vscode = require('vscode')
const { readZip, writeZip } = require('../archives.cjs')
const h = require('../helpers.cjs')
const { manifestText, profileText, skillText } = require('../samples.cjs')
const {
  acceptPicks,
  answer,
  notification,
  page,
  pick,
  pressInDialog,
  quickInput,
  screenshot,
  webview,
} = require('../window.cjs')

const FOLDER = 'specialists/microbiologist'
const INCOMING = skillText('count', '# Count\n\nCount twice.\n')
const specialistFiles = (version) => ({
  'manifest.json': manifestText({ version }),
  'specialist.json': profileText({ skill_ids: ['count', 'streak', 'evo2'] }),
  'skills/count/SKILL.md': INCOMING,
  'skills/streak/SKILL.md': skillText('streak'),
})

async function previewImport(version = '1.0.0') {
  await writeZip('micro.zip', specialistFiles(version))
  await h.run('skillwright.import', h.uriOf('micro.zip'))
  const frame = await webview('#import')
  return { frame, importButton: frame.getByRole('button', { name: 'Import', exact: true }) }
}

async function install() {
  const { frame, importButton } = await previewImport()
  await importButton.click()
  await frame.getByText('Imported', { exact: true }).first().waitFor()
  await h.run('workbench.action.closeAllEditors')
  await h.knownPackages('skills/count', 'skills/streak', FOLDER)
}

describe('The library', () => {
  beforeEach(h.emptyWorkspace)

  it('imports a conflict only after a choice, and shows it side by side', async () => {
    h.write({ 'skills/count/SKILL.md': skillText() })
    const { frame, importButton } = await previewImport()
    assert.ok(await importButton.isDisabled())
    assert.equal(await frame.locator('input:checked').count(), 0)
    await screenshot('import-conflict')

    await frame.locator('.differences').getByRole('button', { name: 'SKILL.md' }).click()
    const { original, modified } = await h.until(() => {
      const { input } = vscode.window.tabGroups.activeTabGroup.activeTab
      return input instanceof vscode.TabInputTextDiff && input
    })
    const textAt = async (uri) => (await vscode.workspace.openTextDocument(uri)).getText()
    assert.deepEqual([await textAt(original), await textAt(modified)], [skillText(), INCOMING])
    await screenshot('import-compare')
    await h.run('workbench.action.closeActiveEditor')

    await frame.getByLabel('Take the incoming one').check()
    await importButton.click()
    assert.match(await frame.locator('.banner.pass').innerText(), /kept in \.skillwright/)
    assert.equal(h.read('skills/count/SKILL.md'), INCOMING)
    assert.ok(h.exists(`${FOLDER}/specialist.json`))
  })

  it('shows the incoming text in a file that was open', async () => {
    h.write({ 'skills/count/SKILL.md': skillText() })
    const { document } = await vscode.window.showTextDocument(h.uriOf('skills/count/SKILL.md'), { viewColumn: 2 })
    await h.run('workbench.action.focusFirstEditorGroup')
    const { frame, importButton } = await previewImport()
    await frame.getByLabel('Take the incoming one').check()
    await importButton.click()
    await h.untilEqual(() => document.getText(), INCOMING)
  })

  it('writes nothing from a stale preview, and asks for the choice again', async () => {
    h.write({ 'skills/count/SKILL.md': skillText() })
    const { frame, importButton } = await previewImport()
    await frame.getByLabel('Take the incoming one').check()
    h.write({ 'skills/count/notes.md': 'Written since.\n' })
    await importButton.click()
    assert.match(await frame.locator('.banner.warning').innerText(), /out of date/)
    assert.match(await frame.locator('.differences').innerText(), /notes\.md/)
    assert.match(await frame.locator('#import').innerText(), /Conflict: 1/)
    assert.ok(await importButton.isDisabled())
    assert.deepEqual([h.read('skills/count/SKILL.md'), h.exists(FOLDER)], [skillText(), false])
    await screenshot('import-stale')
  })

  it('overwrites a Specialist only after a yes', async () => {
    await install()
    const { frame, importButton } = await previewImport('1.1.0')
    assert.match(await frame.locator('#import').innerText(), /1\.0\.0 → 1\.1\.0/)
    assert.ok(await importButton.isDisabled())
    await frame.getByLabel('Overwrite the installed Specialist').check()
    await screenshot('import-overwrite')
    await importButton.click()
    await frame.locator('.banner.pass').waitFor()
    assert.equal(JSON.parse(h.read(`${FOLDER}/manifest.json`)).version, '1.1.0')
  })

  it('marks the Skills that the user edited, and those that the new version drops', async () => {
    await install()
    h.write({ 'skills/count/notes.md': 'Mine.\n', 'skills/count/.env': 'A=1\n' })
    const files = specialistFiles('2.0.0')
    delete files['skills/streak/SKILL.md']
    await writeZip('next.zip', { ...files, 'specialist.json': profileText({ skill_ids: ['count', 'evo2'] }) })
    await h.run('skillwright.import', h.uriOf('next.zip'))
    const frame = await webview('#import')
    const rowOf = (name) => frame.locator('#import li.row', { has: frame.locator('strong', { hasText: name }) })
    assert.match(await rowOf('count').innerText(), /Edited by you[^]*which stay as they are: \.env[^]*nothing new/)
    assert.match(await rowOf('streak').innerText(), /Dropped/)
    await screenshot('import-edited')
  })

  it('exports the chosen Skills, and offers to raise the version', async () => {
    await install()
    h.write({ 'skills/count/notes.md': 'New.\n', 'skills/count/.draft': 'Mine.\n' })
    void h.run('skillwright.exportSpecialist', h.uriOf(FOLDER))
    await pick('streak')
    await screenshot('export-choice')
    await acceptPicks()
    await h.until(async () => /Minor/.test(await quickInput().innerText()))
    await screenshot('export-version')
    await pick('1.0.1')
    assert.match(await pressInDialog('Export'), /streak/)
    assert.match(await (await notification('Wrote')).innerText(), /Left out skills\/count\/\.draft/)
    await screenshot('export-written')
    const files = await readZip('open-science-specialist-microbiologist-v1.0.1.zip')
    const expected = ['manifest.json', 'skills/count/SKILL.md', 'skills/count/notes.md', 'specialist.json']
    assert.deepEqual(Object.keys(files).sort(), expected)
    assert.equal(JSON.parse(h.read(`${FOLDER}/manifest.json`)).version, '1.0.1')
  })

  it('asks about the licence before the version, and Package then warns of other content under it', async () => {
    const own = { [`${FOLDER}/manifest.json`]: manifestText(), [`${FOLDER}/specialist.json`]: profileText() }
    h.write({ ...own, '.git/HEAD': '', LICENSE: 'MIT License\n', [`${FOLDER}/skills/own/SKILL.md`]: skillText('own') })
    await h.knownPackages(FOLDER, `${FOLDER}/skills/own`)
    for (const buttons of [['Add Licence'], ['Add Licence', 'Replace']]) {
      const done = h.run('skillwright.exportSpecialist', h.uriOf(FOLDER))
      await acceptPicks()
      for (const button of buttons) await pressInDialog(button)
      await done
    }
    assert.ok('LICENSE' in (await readZip('open-science-specialist-microbiologist-v1.0.0.zip')))
    const done = h.run('skillwright.package', h.uriOf(FOLDER))
    await pressInDialog('Package Without It')
    await page().getByText('under the same version').waitFor()
    await pressInDialog('Package Anyway', 'package-same-version')
    await pressInDialog('Replace')
    await done
  })

  it('takes a typed version once it is a higher one, and ticks the last choice next time', async () => {
    await install()
    void h.run('skillwright.exportSpecialist', h.uriOf(FOLDER))
    await pick('streak')
    await acceptPicks()
    await pick('Type a version')
    await quickInput().getByText('Three numbers').waitFor()
    await answer('0.1.0')
    await quickInput().getByText('not a semantic version higher').waitFor()
    await answer('3.0.0')
    await pressInDialog('Export')
    await notification('v3.0.0.zip')
    void h.run('skillwright.exportSpecialist', h.uriOf(FOLDER))
    await quickInput().getByText('1 Selected').waitFor()
  })

  it('removes a Specialist with only the chosen Skills', async () => {
    await install()
    void h.run('skillwright.removeSpecialist', h.uriOf(FOLDER))
    await pick('streak')
    assert.match(await quickInput().innerText(), /evo2\s*stays: /)
    await screenshot('remove-choice')
    await acceptPicks()
    assert.match(await pressInDialog('Remove'), /Will be removed: .*streak[^]*Will be kept: count/)
    await notification('.skillwright')
    assert.deepEqual([FOLDER, 'skills/streak', 'skills/count'].map(h.exists), [false, false, true])
  })
})
