// Runs with --restricted, in a window of its own: two folders that the user has not trusted.
const assert = require('node:assert/strict')
const vscode = require('vscode')
const { readZip } = require('./archives.cjs')
const h = require('./helpers.cjs')
const { rename } = require('./refactoring.cjs')
const { frontmatter, manifestText, profileText, skillText, templateText } = require('./samples.cjs')
const { notification, pressInDialog, screenshot } = require('./window.cjs')

const SKILL = '../second/count/SKILL.md'

describe('An untrusted workspace of two folders', () => {
  before(async () => {
    assert.deepEqual([vscode.workspace.isTrusted, vscode.workspace.workspaceFolders.length], [false, 2])
    h.write({
      'micro/manifest.json': manifestText(),
      'micro/specialist.json': profileText({ skill_ids: ['count'] }),
      'freezer.json': templateText({ transport: 'stdio', url: undefined, command: 'touch', args: [h.pathOf('ran')] }),
      '../second/.vscode/settings.json': '{ "skillwright.outputFolder": "../elsewhere" }',
      [SKILL]: skillText(),
    })
    await h.knownPackages('../second/count', 'freezer.json', 'micro')
  })

  it('follows changes in the second folder', async () => {
    h.write({ [SKILL]: frontmatter('name: count\ndescription: Use when: given') })
    await h.fault(SKILL, 'yaml-syntax')
    h.write({ [SKILL]: skillText() })
    await h.noFaults(SKILL)
  })

  it("saves, then packages into the package's own folder, whatever that folder's settings say", async () => {
    await h.open(SKILL)
    await h.replace(SKILL, 'the total', 'the sum')
    void h.run('skillwright.package')
    await pressInDialog('Save')
    await notification('Wrote')
    await screenshot('restricted-workspace')
    assert.match((await readZip('../second/count.zip'))['count/SKILL.md'], /the sum/)
    assert.equal(h.exists('../elsewhere'), false)
  })

  it('offers no export for a Skill in the other folder, which an export cannot take', async () => {
    void h.run('skillwright.package', h.uriOf('micro'))
    await notification('Wrote workspace/open-science-specialist')
  })

  it('renames across the folders', async () => {
    const isRenamed = () =>
      h.read('../second/tally/SKILL.md').includes('name: tally') && h.read('micro/specialist.json').includes('"tally"')
    await rename(SKILL, 'count', 'tally', isRenamed)
  })

  it('runs no Connector', async () => {
    await h.run('skillwright.testConnection', h.uriOf('freezer.json'))
    await notification('needs a trusted workspace')
    assert.equal(h.exists('ran'), false)
  })

  for (const [command, reason] of Object.entries({ tryIn: 'Trying', uninstall: 'Uninstalling', submit: 'Preparing' })) {
    it(`refuses ${command}`, async () => {
      await h.run(`skillwright.${command}`, h.uriOf('../second/tally'))
      // VS Code pops up at most three notices in quick succession.
      await h.run('notifications.showList')
      await notification(new RegExp(`${reason} .* needs a trusted workspace`))
    })
  }

  it('forgets a folder that is removed', async () => {
    assert.ok(vscode.workspace.updateWorkspaceFolders(1, 1))
    await h.knownPackages('freezer.json', 'micro')
  })
})
