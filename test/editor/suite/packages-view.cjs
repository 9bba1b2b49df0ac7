const assert = require('node:assert/strict')
const h = require('../helpers.cjs')
const { frontmatter, jsonText, manifestText, profileText, skillText, templateText } = require('../samples.cjs')
const { acceptPicks, page, pick, quickInput, screenshot, webview } = require('../window.cjs')

const INCLUDED = 'micro/skills/streak/SKILL.md'
const rows = () => page().locator('.sidebar .customview-tree .monaco-list-row')
const rowTexts = async () => (await rows().allInnerTexts()).map((text) => text.replace(/\s+/g, ''))
const statusItem = (hasText) => page().locator('.statusbar-item', { hasText })

describe('The Packages view and the status bar', () => {
  before(() =>
    h.write({
      'count/SKILL.md': skillText(),
      'stain/SKILL.md': frontmatter('name: stain\ndescription: Use when: never'),
      'micro/manifest.json': manifestText(),
      'micro/specialist.json': profileText({ skill_ids: ['streak'] }),
      [INCLUDED]: skillText('streak'),
      'freezer.json': templateText(),
    }),
  )
  after(() => h.run('workbench.view.explorer'))

  it('lists each package with its verdict, follows edits, and previews', async () => {
    await h.fault('stain/SKILL.md')
    await page().locator('.activitybar').getByRole('tab', { name: 'Skillwright' }).click()
    const others = ['Specialists1', 'MicrobiologistImports', 'Connectors1', 'freezerImports']
    await h.untilEqual(rowTexts, [...others, 'Skills2,1witherrors', 'stainWillberefused', 'countImports'])
    await rows().filter({ hasText: 'stain' }).click()
    await statusItem('Will be refused').waitFor()
    await screenshot('packages-view')

    await h.replace('stain/SKILL.md', 'when: never', 'when asked')
    await h.untilEqual(rowTexts, [...others, 'Skills2', 'countImports', 'stainImports'])
    const row = rows().filter({ hasText: 'Microbiologist' })
    await row.hover()
    await row.getByRole('button', { name: 'Preview Import' }).click()
    assert.match(await (await webview('#contents')).locator('#contents').innerText(), /microbiologist[^]*streak/)
  })

  for (const row of ['Microbiologist', 'Connectors']) {
    it(`asks what the commands of its title bar are to act on, after a click on ${row}`, async () => {
      const sidebar = page().locator('.sidebar')
      const fromMenu = (menu, name) => async () => {
        await sidebar.getByRole('button', { name: menu }).first().click()
        await page().getByRole('menuitem', { name }).click({ delay: 200 })
      }
      const questions = [
        [fromMenu('More Actions', 'Package Skills as a Bundle'), quickInput().getByPlaceholder('Skills of the bundle')],
        [fromMenu('More Actions', 'Package Each Skill'), quickInput().getByPlaceholder('an archive each')],
        [fromMenu('More Actions', 'Import Connectors'), quickInput().getByRole('button', { name: 'Import' })],
        [fromMenu('New Package', 'New Skill'), quickInput().getByPlaceholder('Where does the new Skill go')],
        [
          () => sidebar.getByRole('button', { name: 'Import Archive' }).click(),
          quickInput().getByRole('button', { name: 'Import' }),
        ],
      ]
      await h.run('workbench.view.extension.skillwright')
      for (const [press, question] of questions) {
        await rows().filter({ hasText: row }).click()
        await press()
        await question.waitFor()
        await h.run('workbench.action.closeQuickOpen')
        await quickInput().waitFor({ state: 'hidden' })
      }
    })
  }

  it('shows the verdict and size of the open package, and chooses its targets', async () => {
    await h.open('count/SKILL.md')
    await statusItem(`Imports · ${skillText().length} bytes`).waitFor()
    await statusItem('Open-Science').click()
    await pick('Codex')
    await acceptPicks()
    await pick('For every package')
    await statusItem('Open-Science and Codex').waitFor()
    assert.deepEqual(JSON.parse(h.read('skillwright.json')).targets, ['open-science', 'codex'])
  })

  it('starts the name of a host with a capital', async () => {
    h.write({ 'skillwright.json': jsonText({ targets: ['claude-upload'] }) })
    await h.open('count/SKILL.md')
    await statusItem(/An upload to Claude/).click()
    await quickInput()
      .getByText(/^The marketplace/)
      .waitFor()
  })

  for (const [verdict, files] of Object.entries({
    'Will be dropped': { [INCLUDED]: skillText('streak').replace('name: streak', 'name: streak\nversion: "1.0"') },
    'Blocked by its Specialist': {
      [INCLUDED]: skillText('streak'),
      'micro/manifest.json': manifestText({ version: 'one' }),
    },
  })) {
    it(`explains "${verdict}" with the preview of the Specialist`, async () => {
      h.write({ 'skillwright.json': '{}', ...files })
      await h.open(INCLUDED)
      await statusItem(verdict).click()
      const frame = await webview('.banner.error')
      assert.match(await frame.locator('header').innerText(), /micro\s+Specialist folder/)
    })
  }

  it("explains another host's refusal of an included Skill with the preview of that Skill", async () => {
    h.write({
      'skillwright.json': jsonText({ targets: ['codex'] }),
      'micro/manifest.json': manifestText(),
      [INCLUDED]: skillText('streak').replace('name: streak', 'name: streak\nmetadata: none'),
    })
    await h.open(INCLUDED)
    await statusItem('1 error').click()
    const frame = await webview('.banner.error')
    assert.match(await frame.locator('.banner').innerText(), /Codex will not take the Skill/)
  })
})
