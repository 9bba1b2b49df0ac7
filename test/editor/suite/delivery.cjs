const assert = require('node:assert/strict')
const fs = require('node:fs')
const { homedir } = require('node:os')
const { join } = require('node:path')
const vscode = require('vscode')
const h = require('../helpers.cjs')
const { rename } = require('../refactoring.cjs')
const { FAKE_TOKEN, manifestText, profileText, skillText } = require('../samples.cjs')
const { acceptPicks, notification, page, pick, pressInDialog, quickInput, screenshot } = require('../window.cjs')

const SOURCE = 'skills/colonies/SKILL.md'
const CLAUDE = join(homedir(), '.claude')
const copyOf = (name) => join(CLAUDE, 'skills', name, 'SKILL.md')
const textOf = (name) => fs.readFileSync(copyOf(name), 'utf8')
const statusItem = (text) => page().locator('.statusbar-item', { hasText: text })

async function tryIn(place) {
  await h.knownPackages('skills/colonies')
  void h.run('skillwright.tryIn', h.uriOf(SOURCE))
  await pick(place)
}

async function save(before, after) {
  await (await h.replace(SOURCE, before, after)).save()
}

describe('Delivering', () => {
  beforeEach(() => {
    assert.ok(homedir().startsWith(h.RUN.home), 'These tests need the home folder of the run')
    fs.rmSync(CLAUDE, { recursive: true, force: true })
    h.emptyWorkspace()
    h.write({ [SOURCE]: skillText('count', 'Once.\n') })
  })

  it('installs a Skill, keeps it current through a fault and a rename, and uninstalls it', async () => {
    await h.knownPackages('skills/colonies')
    await h.open(SOURCE)
    await h.replace(SOURCE, 'Once', 'Twice')
    void h.run('skillwright.tryIn')
    await quickInput().getByText('In this project only').waitFor()
    await screenshot('try-in')
    await pick('~/.claude/skills')
    await pressInDialog('Save')
    const notice = await notification('/count')
    assert.match(textOf('count'), /Twice/)
    await screenshot('try-in-done')
    await notice.getByRole('button', { name: 'Keep Current on Save' }).click()
    await statusItem('count in Claude Code').waitFor()

    await save('Twice', 'Thrice')
    await h.until(() => /Thrice/.test(textOf('count')))
    await save('name: count', 'name: synced')
    await notification('was not updated')
    await statusItem('Out of date').waitFor()
    await screenshot('try-in-behind')
    await save('name: synced', 'name: tally')
    await h.untilEqual(() => fs.readdirSync(join(CLAUDE, 'skills')), ['tally'])

    void h.run('skillwright.uninstall')
    await quickInput().getByText('Copied from').waitFor()
    await screenshot('uninstall')
    await pick('tally')
    await notification('Uninstalled tally')
    assert.deepEqual([fs.existsSync(copyOf('tally')), await statusItem('in Claude Code').count()], [false, 0])
  })

  it('keeps a copy current after its folder is moved, and after F2 on its name', async () => {
    await tryIn('~/.claude/skills')
    await (await notification('/count')).getByRole('button', { name: 'Keep Current on Save' }).click()
    await statusItem('count in Claude Code').waitFor()

    const move = new vscode.WorkspaceEdit()
    move.renameFile(h.uriOf('skills/colonies'), h.uriOf('skills/count'))
    await vscode.workspace.applyEdit(move)
    await h.knownPackages('skills/count')
    await (await h.replace('skills/count/SKILL.md', 'Once', 'Twice')).save()
    await h.until(() => /Twice/.test(textOf('count')))

    await rename('skills/count/SKILL.md', 'count', 'tally', () => fs.existsSync(h.pathOf('skills/tally')))
    await h.untilEqual(() => fs.readdirSync(join(CLAUDE, 'skills')), ['tally'])
    void h.run('skillwright.stopKeepingCurrent')
    await pick('tally')
    await statusItem('in Claude Code').waitFor({ state: 'hidden' })
  })

  it('takes a save that comes while the copy is getting its new name', async () => {
    await tryIn('~/.claude/skills')
    await (await notification('/count')).getByRole('button', { name: 'Keep Current on Save' }).click()
    await statusItem('count in Claude Code').waitFor()
    // With so many files, the update goes on long after it has read SKILL.md.
    for (let index = 0; index < 1500; index++) h.write({ [`skills/colonies/data/${index}.txt`]: 'x' })
    await save('name: count', 'name: tally')
    const document = await h.replace(SOURCE, 'Once', 'Twice')
    const staged = join(CLAUDE, '.skillwright/staging/new/skills/tally/SKILL.md')
    await h.until(() => [staged, copyOf('tally')].some(fs.existsSync))
    await document.save()
    await h.until(() => /Twice/.test(textOf('tally')))
    void h.run('skillwright.stopKeepingCurrent')
    await pick('tally')
    await statusItem('in Claude Code').waitFor({ state: 'hidden' })
  })

  it('asks before it replaces a Skill that it did not install', async () => {
    h.write({ [copyOf('count')]: skillText('count', 'Theirs.\n') })
    await tryIn('~/.claude/skills')
    assert.match(await pressInDialog('Replace'), /did not install it/)
    await notification('A backup is kept in ~/.claude/.skillwright')
    assert.match(textOf('count'), /Once/)
  })

  it('leads to a fault that only the chosen host minds', async () => {
    h.write({ [SOURCE]: skillText('count').replace('name: count', 'name: count\nmetadata: none') })
    await h.catchUp()
    await tryIn('~/.agents/skills')
    await (await notification('Codex will skip')).getByRole('button', { name: 'Go to Fault' }).click()
    await h.untilEqual(() => vscode.window.activeTextEditor?.selection.start.line, 2)
  })

  for (const when of ['still unsaved', 'saved since']) {
    it(`selects nothing in a text that is not the one that was checked: ${when}`, async () => {
      h.write({ [SOURCE]: skillText('count').replace('name: count', 'name: count\nmetadata: none') })
      const editor = await h.open(SOURCE)
      // VS Code may bring back what an earlier test selected.
      editor.selection = new vscode.Selection(0, 0, 0, 0)
      const document = await h.replace(SOURCE, 'name: count', '# One\n# Two\nname: count')
      h.write({ 'notes.txt': '' })
      await h.open('notes.txt')
      await tryIn('~/.agents/skills')
      await pressInDialog("Don't Save")
      const refusal = await notification('Codex will skip')
      if (when === 'saved since') await document.save()
      await refusal.getByRole('button', { name: 'Go to Fault' }).click()
      await h.until(() => vscode.window.activeTextEditor?.document === document)
      await page()
        .getByText(/^Ln \d+, Col \d+$/)
        .waitFor()
      assert.ok(vscode.window.activeTextEditor.selection.isEmpty)
    })
  }

  it('opens the file of a fault that has no line', async () => {
    h.write({ 'skills/colonies/data.bin': Buffer.from(`\0\x01\0 ${FAKE_TOKEN} `) })
    await tryIn('~/.claude/skills')
    await (await notification('was not installed')).getByRole('button', { name: 'Go to Fault' }).click()
    await h.untilEqual(() => vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'data.bin')
  })

  it('names the documented route where Open-Science has no folder', async () => {
    await tryIn('Open-Science')
    await notification('import the archive')
  })

  it('adds the ticked Skills to a Specialist, after saving its unsaved list', async () => {
    h.write({
      'micro/manifest.json': manifestText(),
      'micro/specialist.json': profileText({ skill_ids: ['evo2'] }),
      'skills/dye/SKILL.md': skillText('Gram Stain'),
      'skills/streak/SKILL.md': skillText('streak'),
    })
    await h.knownPackages('micro', 'skills/colonies', 'skills/dye', 'skills/streak')
    const { document } = await h.open('micro/specialist.json')
    await h.replace('micro/specialist.json', '"evo2"', '"evo2", "streak"')
    void h.run('skillwright.addSkills')
    await pick('count')
    await pick('Gram Stain')
    await screenshot('add-skills')
    await acceptPicks()
    await pressInDialog('Save')
    await page().getByText('cannot be added').waitFor()
    await screenshot('add-skills-rest')
    assert.match(await pressInDialog('Add the Rest'), /gram-stain: /)
    await notification('now includes and lists count')
    await h.untilEqual(() => JSON.parse(document.getText()).skill_ids, ['evo2', 'streak', 'count'])
    assert.deepEqual(fs.readdirSync(h.pathOf('micro/skills')), ['count'])
  })

  it('says beforehand that a Specialist would ignore a file of the Skill', async () => {
    h.write({
      'micro/manifest.json': manifestText(),
      'micro/specialist.json': profileText(),
      'micro/.skillignore': '*.csv\n',
      'skills/colonies/table.csv': '1',
    })
    await h.knownPackages('micro', 'skills/colonies')
    void h.run('skillwright.addSkills', h.uriOf('micro'))
    await pick('count')
    await acceptPicks()
    assert.match(await pressInDialog('Add', 'add-skills-warning'), /an ignore file names "table\.csv"/)
    await notification('now includes and lists count')
  })
})
