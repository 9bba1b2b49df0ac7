const assert = require('node:assert/strict')
const fs = require('node:fs')
const h = require('../helpers.cjs')
const { agreeing, inEditor, move, pressF2, rename } = require('../refactoring.cjs')
const { manifestText, profileText, skillText } = require('../samples.cjs')
const { notification, page, screenshot } = require('../window.cjs')

const PROFILE = 'micro/specialist.json'
const specialist = (name) => ({
  'micro/manifest.json': manifestText(),
  [PROFILE]: profileText({ skill_ids: [name] }),
  [`micro/skills/${name}/SKILL.md`]: skillText(name),
})
const holds = (files) => () => Object.entries(files).every(([path, text]) => h.read(path) === text)
const row = (name) => page().locator('.explorer-folders-view .monaco-list-row', { hasText: name })

async function start(files, ...packages) {
  h.emptyWorkspace()
  await h.knownPackages()
  h.write(files)
  await h.knownPackages(...packages)
  await h.catchUp()
}

describe('Renaming and moving', () => {
  it('leaves the disk whole after F2, Undo and Redo', async () => {
    await start(specialist('count'), 'micro', 'micro/skills/count')
    await rename('micro/skills/count/SKILL.md', 'count', 'tally', holds(specialist('tally')))
    await inEditor('undo', 'micro/skills/tally/SKILL.md', holds(specialist('count')))
    assert.deepEqual(fs.readdirSync(h.pathOf('micro/skills')), ['count'])
    await inEditor('redo', PROFILE, holds(specialist('tally')))
    assert.deepEqual(fs.readdirSync(h.pathOf('micro/skills')), ['tally'])
  })

  it('takes an ignore line along with F2 and its Undo, and warns of a move that gets a file packed', async () => {
    const files = (name, added = '') => ({
      '.skillignore': `skills/count/patients.csv\n${added}raw/\n`,
      [`skills/${name}/SKILL.md`]: skillText(name),
      [`skills/${name}/patients.csv`]: '1',
      [`skills/${name}/raw/p1.tsv`]: '1',
    })
    await start(files('count'), 'skills/count')
    await rename('skills/count/SKILL.md', 'count', 'tally', holds(files('tally', 'skills/tally/patients.csv\n')))
    await inEditor('undo', 'skills/tally/SKILL.md', holds(files('count')))
    await move('skills/count/raw', 'skills/count/assets', () => h.exists('skills/count/assets'))
    await notification(/"assets\/" will no longer be ignored/)
    await screenshot('move-exposes')
  })

  it('saves the path edits of a dragged file, and of its Undo', async () => {
    const files = (folder) => ({
      'plot/SKILL.md': skillText('plot', `Read [units](${folder}/units.md).\n`),
      'plot/notes.md': `See \`${folder}/units.md\`.\n`,
      [`plot/${folder}/units.md`]: `Back to [the Skill](../SKILL.md), or [on](${folder === 'guides' ? '' : '../guides/'}more.md).\n`,
      'plot/guides/more.md': '',
    })
    await start(files('references'), 'plot')
    await h.run('revealInExplorer', h.uriOf('plot/references/units.md'))
    await agreeing(() => row('units.md').dragTo(row('guides')), holds(files('guides')))
    await h.run('workbench.files.action.focusFilesExplorer')
    await agreeing(() => h.run('undo'), holds(files('references')))
    assert.equal(h.exists('plot/guides/units.md'), false)
  })

  it("carries a Skill's own settings, and the paths through its folder, along with F2", async () => {
    const files = (name) => ({
      'skillwright.json': JSON.stringify({ overrides: [{ paths: [`/skills/${name}`], targets: ['codex'] }] }),
      [`skills/${name}/SKILL.md`]: skillText(name, `Run \`python skills/${name}/scripts/a.py\`.\n`),
      [`skills/${name}/scripts/a.py`]: '',
      'skills/user/SKILL.md': skillText('user', `First follow [it](../${name}/SKILL.md).\n`),
    })
    await start(files('old-name'), 'skills/old-name', 'skills/user')
    await rename('skills/old-name/SKILL.md', 'old-name', 'new-name', holds(files('new-name')))
  })

  it('keeps a command working as its script moves to the root, back, and to a name with a space', async () => {
    const runs = (path) => ({ 'audit/SKILL.md': skillText('audit', `\`\`\`sh\npython ${path} in.csv\n\`\`\`\n`) })
    await start({ ...runs('scripts/audit.py'), 'audit/scripts/audit.py': '' }, 'audit')
    await move('audit/scripts/audit.py', 'audit/audit.py', holds(runs('audit.py')))
    await move('audit/audit.py', 'audit/scripts/audit.py', holds(runs('scripts/audit.py')))
    await move('audit/scripts/audit.py', 'audit/scripts/my audit.py', holds(runs('"scripts/my audit.py"')))
  })

  it('makes "Set the name" the whole rename after a folder was renamed', async () => {
    await start(specialist('streak'), 'micro', 'micro/skills/streak')
    await move('micro/skills/streak', 'micro/skills/plate')
    const file = 'micro/skills/plate/SKILL.md'
    const { range } = await h.fault(file, 'name-differs-from-folder')
    await agreeing(() => h.applyFix(file, range, /^Set the name/), holds(specialist('plate')))
    await h.noFaults(PROFILE)
  })

  it('gives only the reason for a refused rename', async () => {
    await start({ 'dye/SKILL.md': skillText('dye'), 'stain/SKILL.md': skillText('stain') }, 'dye', 'stain')
    await pressF2('dye/SKILL.md', 'dye', 'stain')
    await notification('is taken')
    await screenshot('rename-refused')
    assert.doesNotMatch(await page().locator('.monaco-workbench').innerText(), /No result/)
    assert.equal(h.read('dye/SKILL.md'), skillText('dye'))
  })
})
