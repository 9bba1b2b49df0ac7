const assert = require('node:assert/strict')
const { randomBytes } = require('node:crypto')
const fs = require('node:fs')
const { homedir } = require('node:os')
const { join } = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const vscode = require('vscode')
const { readZip } = require('../archives.cjs')
const h = require('../helpers.cjs')
const {
  DESCRIPTION,
  FAKE_TOKEN,
  frontmatter,
  jsonText,
  manifestText,
  profileText,
  skillText,
} = require('../samples.cjs')
const { acceptPicks, notification, page, pick, pressInDialog, screenshot, webview } = require('../window.cjs')

const archives = () => fs.readdirSync(h.pathOf()).filter((name) => name.includes('.zip'))

describe('Packaging', () => {
  beforeEach(h.emptyWorkspace)

  it('packages from the Explorer, and replaces a file only after a yes', async () => {
    h.write({ 'count/SKILL.md': skillText(), 'count.zip': 'Mine.' })
    await h.knownPackages('count')
    const declined = h.run('skillwright.package', h.uriOf('count'))
    assert.match(await pressInDialog('Cancel'), /Replace count\.zip/)
    await declined
    assert.equal(h.read('count.zip'), 'Mine.')

    await h.run('revealInExplorer', h.uriOf('count'))
    await page().getByRole('treeitem', { name: 'count', exact: true }).click({ button: 'right' })
    await page().getByRole('menuitem', { name: 'Package Skill or Specialist' }).click({ delay: 200 })
    await pressInDialog('Replace')
    await notification('Wrote count.zip')
    assert.deepEqual(await readZip('count.zip'), { 'count/SKILL.md': skillText() })
  })

  it('fills in the home and workspace folders in the output folder, and refuses any other variable', async () => {
    h.write({ 'count/SKILL.md': skillText() })
    await h.knownPackages('count')
    const setFolder = (value) => vscode.workspace.getConfiguration('skillwright').update('outputFolder', value, true)
    const places = {
      '~/sent': join(homedir(), 'sent'),
      '${userHome}/kept': join(homedir(), 'kept'),
      '${workspaceFolder}/out': 'out',
      '~old': '~old',
    }
    try {
      for (const [setting, folder] of Object.entries(places)) {
        await setFolder(setting)
        await h.run('skillwright.package', h.uriOf('count'))
        assert.ok(h.exists(join(folder, 'count.zip')), setting)
        // VS Code shows at most three notifications in 800 ms, and hides the rest.
        await sleep(800)
      }
      await setFolder('${env:OUT}/zips')
      await h.run('skillwright.package', h.uriOf('count'))
      await notification('cannot fill in ${env:OUT}')
      assert.deepEqual(fs.readdirSync(h.pathOf()).sort(), ['count', 'out', '~old'])
    } finally {
      await setFolder(undefined)
    }
  })

  it('refuses a secret, names its file, and does not repeat it', async () => {
    h.write({ 'leaky/SKILL.md': skillText('leaky'), 'leaky/run.py': `token = "${FAKE_TOKEN}"\n` })
    await h.knownPackages('leaky')
    await h.run('skillwright.package', h.uriOf('leaky'))
    await (await notification('run.py')).getByRole('button', { name: 'Show Why' }).click()
    const text = await (await webview('#problems')).locator('main').innerText()
    assert.match(text, /run\.py:1/)
    assert.ok(!text.includes(FAKE_TOKEN))
    assert.deepEqual(archives(), [])
  })

  it('bundles the Skills that are ticked', async () => {
    for (const name of ['count', 'streak', 'stain']) h.write({ [`lab/${name}/SKILL.md`]: skillText(name) })
    await h.knownPackages('lab/count', 'lab/stain', 'lab/streak')
    const done = h.run('skillwright.packageBundle')
    await pick('streak')
    await acceptPicks()
    await done
    assert.deepEqual(Object.keys(await readZip(archives()[0])).sort(), ['count/SKILL.md', 'stain/SKILL.md'])
  })

  it('shows and packages only the ticked Skills after a refusal, even from a Specialist', async () => {
    h.write({ 'lab/manifest.json': manifestText(), 'lab/specialist.json': profileText() })
    for (const name of ['count', 'streak', 'stain']) h.write({ [`lab/skills/${name}/SKILL.md`]: skillText(name) })
    h.write({ 'lab/skills/stain/run.py': `token = "${FAKE_TOKEN}"\n` })
    await h.knownPackages('lab', 'lab/skills/count', 'lab/skills/stain', 'lab/skills/streak')
    const done = h.run('skillwright.packageBundle')
    await pick('streak')
    await acceptPicks()
    await done
    await (await notification('in stain/run.py')).getByRole('button', { name: 'Show Why' }).click()
    const frame = await webview('.banner.error')
    assert.match(await frame.locator('.banner').innerText(), /stain\/run\.py:1/)
    assert.deepEqual(await frame.locator('#contents .name').allInnerTexts(), ['stain', 'count'])

    fs.rmSync(h.pathOf('lab/skills/stain/run.py'))
    await frame.getByRole('button', { name: 'Package' }).click()
    await notification('Wrote skills.zip')
    assert.deepEqual(Object.keys(await readZip('skills.zip')).sort(), ['count/SKILL.md', 'stain/SKILL.md'])
  })

  for (const { answer, targets, count, kind, button, written } of [
    {
      answer: 'Package Each',
      targets: ['claude-upload'],
      count: 2,
      kind: /One archive for each Skill/,
      button: 'Package Each',
      written: ['s0.zip', 's1.zip'],
    },
    {
      answer: 'Split',
      targets: ['open-science'],
      count: 257,
      kind: /Split into bundles/,
      button: 'Package',
      written: ['lab-1.zip', 'lab-2.zip'],
    },
  ]) {
    it(`shows what "${answer}" wrote, and writes the same again from the page`, async () => {
      const names = Array.from({ length: count }, (_, index) => `s${index}`).sort()
      h.write({ 'skillwright.json': jsonText({ targets }), 'lab/s0/.env': 'A=1' })
      for (const name of names) h.write({ [`lab/${name}/SKILL.md`]: skillText(name) })
      await h.knownPackages(...names.map((name) => `lab/${name}`))
      const done = h.run('skillwright.packageBundle', h.uriOf('lab'))
      await pressInDialog(answer)
      await done
      await (await notification('Wrote')).getByRole('button', { name: 'Details' }).click()
      const frame = await webview('.banner')
      assert.match(await frame.locator('.banner').innerText(), /Ready to import/)
      assert.match(await frame.locator('header').innerText(), kind)
      await screenshot(`package-details-${count}`)

      for (const name of [...written, 'SHA256SUMS']) fs.rmSync(h.pathOf(name), { force: true })
      await frame.getByRole('button', { name: button, exact: true }).click()
      await h.untilEqual(archives, written)
    })
  }

  it('previews a written archive for the hosts that it was made for', async () => {
    h.write({
      's/noname/SKILL.md': frontmatter(`description: ${DESCRIPTION}`),
      'skillwright.json': jsonText({ overrides: [{ paths: ['s/noname/'], targets: ['claude-code'] }] }),
    })
    await h.knownPackages('s/noname')
    await h.run('skillwright.package', h.uriOf('s/noname'))
    await (await notification('Wrote')).getByRole('button', { name: 'Preview', exact: true }).click()
    const frame = await webview('.banner')
    assert.match(await frame.locator('.banner').innerText(), /Ready to import/)
    assert.deepEqual(await frame.locator('.host').allInnerTexts(), ['✓\nClaude Code\naccepts'])
  })

  async function packageForTwoHosts(button) {
    h.write({
      'a/count/SKILL.md': skillText('count'),
      'a/skillwright.json': jsonText({ targets: ['claude-upload'] }),
      'b/streak/SKILL.md': skillText('streak'),
      'b/streak/.env': 'A=1',
      'b/skillwright.json': jsonText({ targets: ['gemini'] }),
    })
    await h.knownPackages('a/count', 'b/streak')
    const done = h.run('skillwright.packageEach')
    await acceptPicks()
    await done
    const message = await notification('Wrote count.zip')
    assert.match(await message.innerText(), /streak\.skill/)
    await message.getByRole('button', { name: button, exact: true }).click()
    return webview('.banner')
  }

  it('packages each Skill for the hosts of its own folder, and previews the first archive for those alone', async () => {
    const frame = await packageForTwoHosts('Preview')
    assert.deepEqual(await frame.locator('.host').allInnerTexts(), ['✓\nAn upload to Claude\naccepts'])
    assert.deepEqual(await frame.locator('#contents .tag').allInnerTexts(), [])
    assert.equal(await frame.locator('#contents .body > h3').innerText(), 'Instructions')
  })

  it('shows which Skill goes to which host, where each has the hosts of its own folder', async () => {
    const frame = await packageForTwoHosts('Details')
    assert.deepEqual(await frame.locator('#contents .tag').allInnerTexts(), ['An upload to Claude', 'Gemini CLI'])
    await screenshot('package-each-hosts')
  })

  it('offers to save the settings above a Skill, which decide the name of its archive', async () => {
    h.write({ 'lab/count/SKILL.md': skillText('count'), 'skillwright.json': jsonText({ targets: ['codex'] }) })
    await h.knownPackages('lab/count')
    await h.open('skillwright.json')
    await h.replace('skillwright.json', 'codex', 'gemini')
    const done = h.run('skillwright.package', h.uriOf('lab/count'))
    assert.match(await pressInDialog('Save'), /skillwright\.json/)
    await done
    assert.deepEqual([h.exists('count.skill'), archives()], [true, []])
  })

  it('tells of a refusal that the settings let pass, in the message and on the page', async () => {
    h.write({
      'count/SKILL.md': frontmatter(`name: count\ndescription: ${DESCRIPTION}\nversion: "1"`),
      'skillwright.json': jsonText({ targets: ['claude-upload'], rules: { 'skill/field-unknown': 'off' } }),
    })
    await h.knownPackages('count')
    await h.run('skillwright.package', h.uriOf('count'))
    const message = await notification('Wrote')
    assert.match(await message.innerText(), /lets 1 error pass[^]*upload to Claude will refuse/)
    await message.getByRole('button', { name: 'Preview', exact: true }).click()
    const frame = await webview('.banner')
    assert.match(await frame.locator('.banner').innerText(), /A chosen host will not take it/)
  })

  it('asks about placeholders, and offers Export for a Specialist whose Skills lie elsewhere', async () => {
    const profile = profileText({ skill_ids: ['count'], system_prompt: 'REPLACE ME with a role.' })
    h.write({ 'lab/manifest.json': manifestText(), 'lab/specialist.json': profile, 'count/SKILL.md': skillText() })
    await h.knownPackages('count', 'lab')
    const done = h.run('skillwright.package', h.uriOf('lab'))
    assert.match(await pressInDialog('Export…', 'package-or-export'), /will not hold "count"/)
    await pick('count')
    await acceptPicks()
    assert.match(await pressInDialog('Export Anyway'), /"REPLACE ME" placeholder is still in "specialist\.json"/)
    await done
    assert.ok('skills/count/SKILL.md' in (await readZip(archives()[0])))
  })

  it('leaves nothing behind when it is cancelled', async () => {
    const noise = randomBytes(7 * 2 ** 20).toString('hex')
    h.write({ 'big/SKILL.md': skillText('big') })
    for (const name of 'abcdefgh') h.write({ [`big/${name}.txt`]: noise })
    await h.knownPackages('big')
    const done = h.run('skillwright.package', h.uriOf('big'))
    await (await notification('Packaging big')).getByRole('button', { name: 'Cancel' }).dispatchEvent('click')
    await done
    assert.deepEqual(archives(), [])
  })
})
