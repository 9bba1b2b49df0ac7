const assert = require('node:assert/strict')
const fs = require('node:fs')
const vscode = require('vscode')
const h = require('../helpers.cjs')
const { frontmatter, skillText } = require('../samples.cjs')
const { notification, page, palette, pressInDialog, webview } = require('../window.cjs')

const BROKEN = frontmatter('name: count\ndescription: Use when: a plate is given')
const QUOTED = /description: ["']Use when: a plate is given["']/

describe('Checking', () => {
  it('reports on unopened files, and follows a renamed folder', async () => {
    h.write({ 'before/count/SKILL.md': BROKEN })
    await h.fault('before/count/SKILL.md')
    fs.renameSync(h.pathOf('before'), h.pathOf('after'))
    await h.fault('after/count/SKILL.md')
    await h.noFaults('before/count/SKILL.md')
    await h.run('skillwright.checkWorkspace')
    await notification('The Skill will be refused')
    await h.run('workbench.action.closePanel')
  })

  it('goes by the disk when the folder of a file that no tab shows is swapped', async () => {
    h.write({ 'swap/SKILL.md': BROKEN, 'next/SKILL.md': skillText('swap', 'Run `scripts/gone.py`.') })
    await vscode.workspace.openTextDocument(h.uriOf('swap/SKILL.md'))
    await h.fault('swap/SKILL.md', /YAML/)
    fs.renameSync(h.pathOf('swap'), h.pathOf('old'))
    fs.renameSync(h.pathOf('next'), h.pathOf('swap'))
    await h.untilEqual(() => h.faults('swap/SKILL.md').map(h.codeOf), ['path/missing'])
  })

  it('applies the safe fixes from the palette', async () => {
    h.write({ 'palette/count/SKILL.md': BROKEN })
    const { document } = await h.open('palette/count/SKILL.md')
    await h.fault('palette/count/SKILL.md', /YAML/)
    await h.run('skillwright.fixAll')
    assert.match(document.getText(), QUOTED)
  })

  it('asks for a text file where the safe fixes are run on an archive', async () => {
    h.write({ 'count.skill': Buffer.alloc(64) })
    await h.run('skillwright.preview', h.uriOf('count.skill'))
    await h.until(() => vscode.window.tabGroups.activeTabGroup.activeTab.label === 'count.skill')
    await h.run('skillwright.fixAll')
    await notification('Open the text file to fix first')
  })

  it('applies the safe fixes on save', async () => {
    const settings = vscode.workspace.getConfiguration('editor')
    await settings.update('codeActionsOnSave', { 'source.fixAll.skillwright': 'explicit' }, true)
    h.write({ 'save/count/SKILL.md': skillText() })
    await h.open('save/count/SKILL.md')
    await h.replace('save/count/SKILL.md', skillText(), BROKEN)
    await h.fault('save/count/SKILL.md', /YAML/)
    await h.run('workbench.action.files.save')
    await settings.update('codeActionsOnSave', undefined, true)
    assert.match(h.read('save/count/SKILL.md'), QUOTED)
  })

  for (const [name, encoding] of [
    ['marked', 'utf8'],
    ['wide', 'utf16le'],
  ]) {
    it(`keeps unsaved edits when it drops the mark of ${encoding}, and the mark stays away`, async () => {
      const file = `${name}/SKILL.md`
      h.write({ [file]: Buffer.from(`\ufeff${skillText(name)}`, encoding) })
      const { document } = await h.open(file)
      await h.replace(file, 'each colony', 'every colony')
      const { range } = await h.fault(file, /byte order mark|UTF-16/)
      await Promise.all([h.applyFix(file, range, /UTF-8|byte order mark/), pressInDialog('Save')])
      await h.untilEqual(() => document.encoding, 'utf8')
      await h.replace(file, 'the total', 'the sum')
      assert.ok(await document.save())
      assert.equal(h.read(file), skillText(name).replace('each', 'every').replace('total', 'sum'))
      await h.noFaults(file)
    })
  }

  it('renames the folder after the name', async () => {
    h.write({ 'folder/SKILL.md': skillText('wanted') })
    await h.open('folder/SKILL.md')
    await h.applyFix('folder/SKILL.md', (await h.fault('folder/SKILL.md')).range, /folder to/)
    assert.deepEqual([h.exists('folder'), h.exists('wanted/SKILL.md')], [false, true])
    await h.noFaults('folder/SKILL.md')
  })

  it('explains a rule', async () => {
    await palette('Skillwright: Explain a Rule')
    await page().getByPlaceholder('Choose a rule').fill('name-differs-from-folder')
    await page().keyboard.press('Enter')
    assert.match(await (await webview('.markdown-body h1')).locator('h1').innerText(), /name-differs-from-folder/)
  })

  it('turns a rule off in settings that have unsaved edits', async () => {
    h.write({ 'skillwright.json': '{ "exclude": ["old/"] }\n', 'other/SKILL.md': skillText('different') })
    const found = await h.fault('other/SKILL.md')
    await h.open('skillwright.json')
    await h.replace('skillwright.json', 'old/', 'drafts/')
    await Promise.all([h.applyFix('other/SKILL.md', found.range, /^Turn off .* everywhere/), pressInDialog('Save')])
    await h.noFaults('other/SKILL.md')
    assert.deepEqual(JSON.parse(h.read('skillwright.json')), {
      exclude: ['drafts/'],
      rules: { [h.codeOf(found)]: 'off' },
    })
  })
})
