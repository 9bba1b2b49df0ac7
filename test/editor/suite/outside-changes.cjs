const assert = require('node:assert/strict')
const fs = require('node:fs')
const { join } = require('node:path')
const vscode = require('vscode')
const h = require('../helpers.cjs')
const { rename } = require('../refactoring.cjs')
const { frontmatter, skillText } = require('../samples.cjs')
const { notification, page, screenshot } = require('../window.cjs')

const broken = (name) => frontmatter(`name: ${name}\ndescription: Use when: given`)
const usesScript = (name) => skillText(name, 'Run `scripts/a.py`.\n')
const statusItem = (hasText) => page().locator('.statusbar-item', { hasText })

/** Gives a second name to a file, outside the workspace. No watcher sees what is written through it. */
function backDoorTo(path) {
  const link = join(fs.mkdtempSync(join(h.RUN.home, 'link-')), 'file')
  fs.linkSync(h.pathOf(path), link)
  return link
}

async function followsChangesIn(folder, name) {
  fs.rmSync(h.pathOf(`${folder}/scripts/a.py`))
  await h.fault(`${folder}/SKILL.md`, 'path/missing')
  h.write({ [`${folder}/scripts/a.py`]: '' })
  await h.noFaults(`${folder}/SKILL.md`)
  const { document } = await h.open(`${folder}/SKILL.md`)
  await statusItem('Imports').waitFor()
  h.write({ [`${folder}/SKILL.md`]: broken(name) })
  await statusItem('Will be refused').waitFor()
  await h.untilEqual(() => document.getText(), broken(name))
}

describe('Changes from outside', () => {
  beforeEach(async () => {
    h.emptyWorkspace()
    await h.knownPackages()
  })

  it('are followed in nested folders that arrived at once, as from a Git branch', async () => {
    const branch = fs.mkdtempSync(join(h.RUN.home, 'branch-'))
    h.write({ [`${branch}/skills/count/SKILL.md`]: usesScript('count'), [`${branch}/skills/count/scripts/a.py`]: '' })
    fs.renameSync(branch, h.pathOf('lab'))
    await h.knownPackages('lab/skills/count')
    await followsChangesIn('lab/skills/count', 'count')
    h.write({ 'lab/skills/stain/SKILL.md': skillText('stain') })
    await h.knownPackages('lab/skills/count', 'lab/skills/stain')
  })

  it('are followed in a Skill that F2 has renamed', async () => {
    h.write({ 'sum/SKILL.md': usesScript('sum'), 'sum/scripts/a.py': '' })
    await h.knownPackages('sum')
    await rename('sum/SKILL.md', 'sum', 'add', () => h.read('add/SKILL.md') === usesScript('add'))
    await followsChangesIn('add', 'add')
  })

  it('that no watcher sees are found when the window regains focus', async () => {
    h.write({ 'focus/SKILL.md': broken('focus') })
    const backDoor = backDoorTo('focus/SKILL.md')
    await h.fault('focus/SKILL.md')
    const setFocus = async (isFocused) => {
      await page().evaluate((value) => {
        globalThis.document.hasFocus = () => value
        globalThis.document.dispatchEvent(new globalThis.Event('visibilitychange'))
      }, isFocused)
      await h.until(() => vscode.window.state.focused === isFocused)
    }
    await setFocus(false)
    fs.writeFileSync(backDoor, skillText('focus'))
    await setFocus(true)
    await h.noFaults('focus/SKILL.md')
  })

  it('that no watcher sees are found by Check Workspace', async () => {
    h.write({ 'again/SKILL.md': broken('again') })
    const backDoor = backDoorTo('again/SKILL.md')
    await h.fault('again/SKILL.md')
    fs.writeFileSync(backDoor, skillText('again'))
    await h.run('skillwright.checkWorkspace')
    await notification('will import as "again". 0 errors')
  })
})

describe('Hints in closed files', () => {
  it('are counted by Check Workspace, which offers to show them', async () => {
    h.write({ 'long/SKILL.md': skillText('long', 'A step.\n'.repeat(600)) })
    await h.knownPackages('long')
    const shown = () => vscode.languages.getDiagnostics(h.uriOf('long/SKILL.md')).map(h.codeOf)
    await h.run('skillwright.checkWorkspace')
    const notice = await notification('leaves out 1 hint in closed files')
    assert.deepEqual(shown(), [])
    await screenshot('hidden-hints')
    await notice.getByRole('button', { name: 'Show All Hints' }).click()
    await h.untilEqual(shown, ['advice/long-body'])
    await h.run('skillwright.checkWorkspace')
    await page().getByRole('button', { name: 'Hide Hints in Closed Files' }).click()
    await h.untilEqual(shown, [])
    await h.run('workbench.action.closePanel')
  })
})
