const assert = require('node:assert/strict')
const vscode = require('vscode')
const { readZip } = require('../archives.cjs')
const { applyFix, fault, noFaults, open, rangeOf, run, until, write } = require('../helpers.cjs')
const { frontmatter, manifestText, profileText, skillText } = require('../samples.cjs')
const { notification, page, palette, pressInDialog, putCursor, screenshot, webview } = require('../window.cjs')

describe('The main job', () => {
  it('shows a typed fault, fixes it, and packages from the palette', async () => {
    const file = 'count/SKILL.md'
    write({ [file]: frontmatter('name: count\ndescription: Use when a plate is given'), 'count/.notes': 'Mine.' })
    const editor = await open(file)
    const { end } = rangeOf(editor.document, 'Use when')
    await putCursor(editor, 'Use when', 'end')
    await page().locator('.statusbar-item', { hasText: 'Imports' }).waitFor()
    await page().keyboard.type(':')

    const { range } = await fault(file, /YAML/)
    assert.ok(range.contains(end))
    await page().locator('.statusbar-item', { hasText: 'Will be refused' }).waitFor()
    await applyFix(file, range, /^Quote/)
    await noFaults(file)
    assert.match(editor.document.getText(), /^description: ["']Use when: a plate is given["']$/m)

    await palette('Skillwright: Package Skill or Specialist')
    assert.match(await pressInDialog('Save'), /count\/SKILL\.md/)
    assert.match(await (await notification('Wrote count.zip')).innerText(), /Left out \.notes/)
    await screenshot('packaged')
    assert.deepEqual(await readZip('count.zip'), { [file]: editor.document.getText() })

    await (await notification('Wrote count.zip')).getByRole('button', { name: 'Preview' }).click()
    assert.match(await (await webview('.banner')).locator('.banner').innerText(), /Ready to import/)
  })

  it('checks, fixes and packages a Specialist', async () => {
    const file = 'micro/specialist.json'
    write({
      'micro/manifest.json': manifestText(),
      [file]: profileText({ skill_ids: ['streak'] }).replace('system_prompt', 'systemPrompt'),
      'micro/skills/streak/SKILL.md': skillText('streak'),
    })
    const { document } = await open(file)
    const { range } = await fault(file, /systemPrompt/)
    assert.match(document.getText(range), /^"?systemPrompt"?$/)
    assert.equal(vscode.languages.getDiagnostics(document.uri).length, 1)
    await applyFix(file, range, /system_prompt/)
    await noFaults(file)
    await document.save()
    await until(() => !document.isDirty)

    await run('skillwright.package')
    const files = await until(() => readZip('open-science-specialist-microbiologist-v1.0.0.zip'))
    assert.deepEqual(Object.keys(files).sort(), ['manifest.json', 'skills/streak/SKILL.md', 'specialist.json'])
  })
})
