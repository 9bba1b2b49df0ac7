const assert = require('node:assert/strict')
const fs = require('node:fs')
const { join } = require('node:path')
const vscode = require('vscode')
const { readZip, writeZip } = require('../archives.cjs')
const h = require('../helpers.cjs')
const { FAKE_TOKEN, frontmatter, jsonText, skillText } = require('../samples.cjs')
const { acceptPicks, notification, page, pick, pressInDialog, screenshot, webview } = require('../window.cjs')

const textOf = (frame, selector) => frame.locator(selector).first().innerText()

describe('The preview page', () => {
  beforeEach(h.emptyWorkspace)

  it('shows a partial bundle as no success, and opens a fault inside the archive by keyboard', async () => {
    await writeZip('lab.zip', {
      'count/SKILL.md': skillText(),
      'broken/SKILL.md': frontmatter('name: broken\ndescription: Use when: never'),
    })
    await h.run('skillwright.preview', h.uriOf('lab.zip'))
    const frame = await webview('.banner.error')
    assert.match(await textOf(frame, '.banner'), /Only a part will import/)
    assert.deepEqual(await frame.locator('#contents .name').allInnerTexts(), ['broken', 'count'])
    assert.ok((await frame.getByRole('meter').count()) >= 3)
    await screenshot('preview-partial')

    await frame.locator('.banner').getByRole('button', { name: 'broken/SKILL.md:3' }).press('Enter')
    const editor = await h.until(() => vscode.window.activeTextEditor)
    assert.equal(editor.document.uri.scheme, 'skillwright-archive')
    await h.untilEqual(() => editor.document.lineAt(editor.selection.start).text, 'description: Use when: never')
  })

  it("shows Open-Science's budgets only while it is among the hosts", async () => {
    const choose = (...targets) => h.write({ 'skillwright.json': jsonText({ targets }) })
    choose('claude-upload')
    h.write({ 'deep/SKILL.md': skillText('deep'), 'deep/a/b/c/d/e/f/g/h/i/j/x.txt': 'x' })
    await h.knownPackages('deep')
    await h.run('skillwright.preview', h.uriOf('deep'))
    const frame = await webview('.banner.pass')
    assert.deepEqual(await frame.locator('#budgets .label').allInnerTexts(), [
      'An upload to Claude, files',
      'An upload to Claude, unpacked',
    ])
    choose('claude-upload', 'open-science')
    await frame.locator('#budgets', { hasText: '1 exceeded' }).waitFor()
  })

  it('is the editor of a .skill file, and keeps hostile names and text as text', async () => {
    const markup = '<img src=x onerror="document.title=1">'
    const body = `${markup}\n\n<script>document.title=1</script>\n\n[go](command:workbench.action.quit) ![dot](dot.png)\n`
    await writeZip('hostile.skill', {
      'count/SKILL.md': frontmatter(`name: count\ndescription: '${markup}'`, body),
      [`count/${markup}.txt`]: 'x',
      'count/photo\u202egnp.exe': 'x',
      'count/dot.png': 'x',
    })
    await h.run('vscode.open', h.uriOf('hostile.skill'))
    const frame = await webview('.markdown')
    for (const part of ['.description', '.markdown', '#files']) assert.ok((await textOf(frame, part)).includes(markup))
    assert.ok((await textOf(frame, '#files')).includes('photo\\u202egnp.exe'))
    assert.equal(await frame.locator('main :is(img, script, a)').count(), 0)
    assert.equal(await frame.title(), 'Import Preview')
    assert.match(await frame.locator('meta[http-equiv]').getAttribute('content'), /^default-src 'none'/)
    await screenshot('preview-hostile')
  })

  it('says why a file is no archive, and follows it when it is replaced', async () => {
    h.write({ 'letter.zip': 'Dear colleague,' })
    await h.run('skillwright.preview', h.uriOf('letter.zip'))
    const frame = await webview('#problems')
    assert.match(await textOf(frame, '#problems'), /ZIP/)
    assert.equal(await frame.getByRole('button', { name: 'letter.zip' }).count(), 0)
    await writeZip('letter.zip', { 'count/SKILL.md': skillText() })
    await webview('.banner.pass')
  })

  it('shows no green tick where a token or a missing description is in the way', async () => {
    await writeZip('leaky.zip', { 'count/SKILL.md': skillText(), 'count/run.py': `token = "${FAKE_TOKEN}"\n` })
    await h.run('skillwright.preview', h.uriOf('leaky.zip'))
    assert.match(await textOf(await webview('.banner.error'), '.banner'), /should not be shared[^]*run\.py/)
    await screenshot('preview-blocked')
    await writeZip('leaky.zip', { 'count/SKILL.md': frontmatter('name: count') })
    const frame = await webview('.reason:has-text("description")')
    assert.equal(await frame.locator('#contents .icon.pass').count(), 0)
  })

  it('counts a broken inner archive apart, narrows a long list, and opens a picture', async () => {
    const skills = Array.from({ length: 20 }, (_, index) => [`s${index}/SKILL.md`, skillText(`s${index}`)])
    const picture = fs.readFileSync(join(__dirname, '../../../media/icon.png'))
    await writeZip('lab.zip', { ...Object.fromEntries(skills), 's0/plate.png': picture, 'inner.zip': 'Broken.' })
    await h.run('skillwright.preview', h.uriOf('lab.zip'))
    const frame = await webview('.banner.error')
    assert.match(await textOf(frame, '.banner'), /20 Skills and 1 inner archive/)
    await screenshot('preview-many')
    await frame.getByLabel('Kind of Skills').selectOption('Refused')
    assert.deepEqual(await frame.locator('#contents .name').allInnerTexts(), ['inner.zip'])
    await frame.getByRole('button', { name: 'plate.png' }).click()
    const viewer = await webview('body.ready img')
    assert.ok((await viewer.locator('img').evaluate((image) => image.naturalWidth)) > 0)
  })

  it('judges an archive for other hosts without saving the choice', async () => {
    await writeZip('count.zip', { 'count/SKILL.md': skillText() })
    await h.run('skillwright.preview', h.uriOf('count.zip'))
    const frame = await webview('.hosts')
    await frame.getByRole('button', { name: 'Hosts…' }).click()
    await pick('Codex')
    await acceptPicks()
    await frame.locator('.host', { hasText: 'Codex' }).waitFor()
    assert.ok(!h.exists('skillwright.json'))
  })

  it("saves a folder's hosts in the settings that govern it, and asks before it removes a package's own", async () => {
    const before = jsonText({ targets: ['gemini'], overrides: [{ paths: ['/other'], targets: ['copilot'] }] })
    h.write({
      'first/SKILL.md': skillText('first'),
      'lab/other/SKILL.md': skillText('other'),
      'lab/mine/a/SKILL.md': skillText('a'),
      'lab/mine/b/SKILL.md': skillText('b'),
      'lab/skillwright.json': before,
    })
    await h.knownPackages('first', 'lab/mine/a', 'lab/mine/b', 'lab/other')
    await h.run('skillwright.preview', h.uriOf('lab/mine'))
    const frame = await webview('.hosts')
    for (const button of ['Cancel', 'Use for Every Package']) {
      assert.equal(h.read('lab/skillwright.json'), before)
      await frame.getByRole('button', { name: 'Hosts…' }).click()
      await pick('Codex')
      await acceptPicks()
      assert.match(await pressInDialog(button), /separate targets for \/other/)
    }
    await h.until(async () => /Codex/.test(await textOf(frame, '.hosts')))
    assert.deepEqual(JSON.parse(h.read('lab/skillwright.json')), { targets: ['codex', 'gemini'], overrides: [] })
    assert.ok(!h.exists('skillwright.json'))
  })

  it("follows a folder's unsaved edits, judges each host, and packages", async () => {
    h.write({
      'count/SKILL.md': skillText(),
      'count/.env': 'A=1',
      'skillwright.json': jsonText({ targets: ['open-science', 'codex'] }),
    })
    await h.open('count/SKILL.md')
    await h.knownPackages('count')
    await h.run('skillwright.preview')
    const frame = await webview('.banner.pass')
    assert.match(await textOf(frame, '.hosts'), /Open-Science[^]*Codex/)
    assert.match(await textOf(frame, '#left-out'), /\.env[^]*dot/)

    const document = await h.replace('count/SKILL.md', 'each colony', '**every** colony')
    await frame.locator('.markdown strong', { hasText: 'every' }).waitFor()
    await document.save()
    await frame.getByRole('button', { name: 'Package' }).click()
    await notification('Wrote count.zip')
    assert.deepEqual(await readZip('count.zip'), { 'count/SKILL.md': document.getText() })
  })

  it('draws few of 16,384 files, largest first, and finds any', async () => {
    const notes = Array.from({ length: 16_383 }, (_, index) => [`count/notes/${index}.txt`, 'x'])
    await writeZip('many.zip', { ...Object.fromEntries(notes), 'count/SKILL.md': skillText() })
    await h.run('skillwright.preview', h.uriOf('many.zip'))
    const frame = await webview('#files')
    const names = () => frame.locator('#files li button').allInnerTexts()
    assert.match(await textOf(frame, '#files h2'), /16,384 files/)
    assert.deepEqual([(await names())[0], (await names()).length], ['SKILL.md', 8])
    await frame.getByLabel('Filter files').click()
    await page().keyboard.type('16382')
    await h.untilEqual(names, ['16382.txt'])
  })
})
