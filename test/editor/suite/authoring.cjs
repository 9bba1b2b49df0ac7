const assert = require('node:assert/strict')
const vscode = require('vscode')
const {
  exists,
  fault,
  noFaults,
  open,
  rangeOf,
  read,
  replace,
  run,
  unsavedFiles,
  until,
  untilEqual,
  uriOf,
  write,
} = require('../helpers.cjs')
const { manifestText, profileText, skillText } = require('../samples.cjs')
const { answer, page, palette, pick, pressInDialog, putCursor, quickInput } = require('../window.cjs')

const specialist = (folder, changes) => ({
  [`${folder}/manifest.json`]: manifestText({ id: folder }),
  [`${folder}/specialist.json`]: profileText({ name: folder, ...changes }),
})
const profileIn = (folder) => JSON.parse(read(`${folder}/specialist.json`))
const activeName = () => vscode.window.activeTextEditor.document.uri.path
const said = (text) => quickInput().getByText(text).first().waitFor()

/** Waits until the server has found this many Specialists that list the Skill at `position`. */
const untilListed = (document, position, count) =>
  untilEqual(async () => (await run('vscode.executeReferenceProvider', document.uri, position)).length, count + 1)

describe('Completion', () => {
  it('takes a frontmatter key and then its value from the keyboard', async () => {
    write({ 'licensed/SKILL.md': skillText('licensed').replace('\n---', '\nlic\n---') })
    const editor = await open('licensed/SKILL.md')
    // VS Code offers this key too, so the server must have started.
    await fault('licensed/SKILL.md')
    const { end } = rangeOf(editor.document, '\nlic')
    editor.selection = new vscode.Selection(end, end)
    await until(async () =>
      (await run('vscode.executeCompletionItemProvider', editor.document.uri, end)).items.some(
        ({ label }) => label === 'license',
      ),
    )
    await run('editor.action.triggerSuggest')
    for (const label of ['license', 'MIT']) {
      await page().locator('.suggest-widget .monaco-list-row.focused', { hasText: label }).waitFor()
      await page().keyboard.press('Enter')
    }
    await untilEqual(() => editor.document.lineAt(end.line).text, 'license: MIT')
  })

  it('takes a name between quotes that are already there', async () => {
    write(specialist('folder', { skill_ids: ['alphaf'] }))
    const editor = await open('folder/specialist.json')
    await fault('folder/specialist.json', /unknown-skill/)
    await putCursor(editor, 'alphaf', 'end')
    await run('editor.action.triggerSuggest')
    await page().locator('.suggest-widget .monaco-list-row.focused', { hasText: 'alphafold2' }).waitFor()
    await page().keyboard.press('Enter')
    await untilEqual(() => JSON.parse(editor.document.getText()).skill_ids, ['alphafold2'])
    assert.equal(editor.document.offsetAt(editor.selection.active), editor.document.getText().indexOf('2"') + 2)
  })
})

describe('Rename', () => {
  it('moves the folder, changes each list and saves, keeping unsaved text', async () => {
    write({ 'census/SKILL.md': skillText('census'), ...specialist('surveyor', { skill_ids: ['census'] }) })
    const editor = await open('census/SKILL.md')
    await replace('census/SKILL.md', 'the total', 'the sum')
    const { start } = rangeOf(editor.document, 'census')
    editor.selection = new vscode.Selection(start, start)
    await untilListed(editor.document, start, 1)
    void run('editor.action.rename')
    await page().locator('.rename-box input').fill('tally')
    await page().keyboard.press('Enter')
    await untilEqual(() => read('tally/SKILL.md'), skillText('tally').replace('the total', 'the sum'))
    await untilEqual(() => profileIn('surveyor').skill_ids, ['tally'])
    await untilEqual(unsavedFiles, [])
    assert.equal(exists('census'), false)
  })

  it('changes nothing when the folder cannot move after all', async () => {
    write({ 'stain/SKILL.md': skillText('stain'), ...specialist('dyer', { skill_ids: ['stain'] }) })
    const { document } = await open('stain/SKILL.md')
    const { start } = rangeOf(document, 'stain')
    await untilListed(document, start, 1)
    const edit = await run('vscode.executeDocumentRenameProvider', document.uri, start, 'dye')
    write({ 'dye/SKILL.md': skillText('other') })
    assert.equal(await vscode.workspace.applyEdit(edit).then(undefined, () => false), false)
    assert.deepEqual(unsavedFiles(), [])
    assert.deepEqual([read('stain/SKILL.md'), read('dye/SKILL.md')], [skillText('stain'), skillText('other')])
    assert.deepEqual(profileIn('dyer').skill_ids, ['stain'])
  })

  it('offers to update a path when its file is renamed in the Explorer', async () => {
    write({ 'plot/SKILL.md': skillText('plot', 'Run `scripts/a.py`.\n'), 'plot/scripts/a.py': '' })
    const { document } = await open('plot/SKILL.md')
    await until(async () => (await run('vscode.executeLinkProvider', document.uri)).length > 0)
    await run('revealInExplorer', uriOf('plot/scripts/a.py'))
    await page().locator('.explorer-folders-view .monaco-list-row.focused', { hasText: 'a.py' }).waitFor()
    const [box, dialog] = ['.explorer-folders-view input', '.monaco-dialog-box'].map((each) => page().locator(each))
    // The Explorer may redraw for the files just written, which closes the box.
    await until(async () => {
      if (await dialog.isVisible()) return true
      void run('renameFile')
      await box.fill('b.py', { timeout: 5000 })
      await box.press('Enter', { timeout: 5000 })
      return true
    })
    await pressInDialog('OK')
    await until(() => document.getText().includes('`scripts/b.py`') && exists('plot/scripts/b.py'))
  })
})

describe('The prompt editor', () => {
  it('opens from its lens, follows the JSON, and writes back on save', async () => {
    write(specialist('reader', { system_prompt: '# Role\n\nRead "plates".' }))
    await open('reader/specialist.json')
    await page().locator('.codelens-decoration a', { hasText: 'Edit as Markdown' }).click()
    await until(() => activeName().endsWith('/system_prompt.md'))
    const editor = vscode.window.activeTextEditor
    assert.deepEqual([editor.document.languageId, editor.document.getText()], ['markdown', '# Role\n\nRead "plates".'])

    await replace('reader/specialist.json', '# Role', '# Your role')
    await until(() => editor.document.getText().startsWith('# Your role'))
    await editor.edit((edit) => edit.insert(new vscode.Position(9, 0), '\n\n- µ \\ done'))
    await replace('reader/specialist.json', 'Reads culture', 'Reads all')
    assert.ok(await editor.document.save())
    const system_prompt = '# Your role\n\nRead "plates".\n\n- µ \\ done'
    assert.equal(
      read('reader/specialist.json'),
      profileText({ name: 'reader', description: 'Reads all plates.', system_prompt }),
    )
  })

  it('is saved by each Ctrl+S, although saving reloads the JSON beside it', async () => {
    write(specialist('typist'))
    await open('typist/specialist.json')
    const json = vscode.window.activeTextEditor.document
    await run('skillwright.editPrompt', uriOf('typist/specialist.json'))
    await until(() => activeName().endsWith('/typist/system_prompt.md'))
    for (const word of ['One', 'Two', 'Three']) {
      await page().keyboard.type(`${word} `)
      await until(() => vscode.window.activeTextEditor.document.isDirty)
      await page().keyboard.press('Control+S')
      await until(() => json.getText().includes(word))
      // A job ends with a reload of each tab that is behind its file.
      write({ 'typist/specialist.json': `${json.getText()}\n` })
      await run('skillwright.checkWorkspace')
      await until(() => json.getText() === read('typist/specialist.json'))
      assert.match(activeName(), /system_prompt\.md$/)
    }
  })

  it('keeps the text unsaved while the JSON is broken', async () => {
    write(specialist('writer'))
    await open('writer/specialist.json')
    await run('skillwright.editPrompt', uriOf('writer/specialist.json'))
    await until(() => activeName().endsWith('/writer/system_prompt.md'))
    const editor = vscode.window.activeTextEditor
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'New. '))
    await replace('writer/specialist.json', '"skill_ids":', '"skill_ids"')
    assert.equal(await editor.document.save(), false)
    assert.ok(editor.document.isDirty)
    assert.equal(profileIn('writer').system_prompt, 'You read plates with care.')
    await replace('writer/specialist.json', '"skill_ids"', '"skill_ids":')
    assert.ok(await editor.document.save())
    assert.equal(profileIn('writer').system_prompt, 'New. You read plates with care.')
  })
})

describe('The New commands', () => {
  it('lead from an empty folder to a Specialist with a Skill and a Connector', async () => {
    await palette('Skillwright: New Specialist')
    await said('Give it a name')
    await answer('Data Steward')
    await until(() => activeName().endsWith('/data-steward/specialist.json'))

    await palette('Skillwright: New Skill')
    await pick('Include it in Data Steward')
    await said('Give it a name')
    await answer('Unit Check')
    await said('Try "unit-check"')
    await answer('unit-check')
    await until(() => activeName().endsWith('/data-steward/skills/unit-check/SKILL.md'))
    const { document, selection } = vscode.window.activeTextEditor
    assert.match(document.getText(selection), /^REPLACE ME[^"]*$/)

    await palette('Skillwright: New Connector')
    await said('Give it a name')
    await answer('lab-notes')
    await pick('streamable_http')
    await pick('List it in Data Steward')
    await until(() => activeName().endsWith('/lab-notes.json'))

    await untilEqual(() => profileIn('data-steward').connector_ids, ['lab-notes'])
    assert.deepEqual(profileIn('data-steward').skill_ids, ['unit-check'])
    assert.equal(JSON.parse(read('lab-notes.json')).transport, 'streamable_http')
    await noFaults('data-steward/specialist.json')
    assert.equal(await page().locator('.notification-list-item .codicon-error').count(), 0)

    write({ 'data-steward/skills/unit-check/scripts/units.py': '' })
    const { end } = rangeOf(document, 'report.\n')
    await until(async () =>
      (await run('vscode.executeCompletionItemProvider', document.uri, end)).items.some(
        ({ label }) => label === 'scripts/units.py',
      ),
    )
  })
})
