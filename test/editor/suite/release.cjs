const assert = require('node:assert/strict')
const { execFileSync } = require('node:child_process')
const { readZip } = require('../archives.cjs')
const h = require('../helpers.cjs')
const { jsonText, manifestText, profileText, skillText } = require('../samples.cjs')
const {
  acceptPicks,
  answer,
  notification,
  page,
  pick,
  pressInDialog,
  quickInput,
  screenshot,
} = require('../window.cjs')

function commit(files) {
  h.write({
    'repo/LICENSE': 'MIT License\n',
    'market/authoring/README.md': '',
    'market/specialists/README.md': '',
    ...files,
  })
  const identity = ['-c', 'user.name=author', '-c', 'user.email=author@lab.example']
  for (const args of ['init', 'remote add origin git@github.com:lab/skills.git', 'add .', 'commit -m Work'])
    execFileSync('git', [...identity, ...args.split(' ')], { cwd: h.pathOf('repo'), stdio: 'pipe' })
}

async function seeDialog(name) {
  await page().locator('.monaco-dialog-box').waitFor()
  await screenshot(name)
}

describe('Releases and submissions', () => {
  beforeEach(h.emptyWorkspace)

  it("writes one archive for each Skill, and offers the repository's licence", async () => {
    commit({ 'repo/count/SKILL.md': skillText('count'), 'repo/streak/SKILL.md': skillText('streak') })
    await h.knownPackages('repo/count', 'repo/streak')
    const done = h.run('skillwright.packageEach')
    await acceptPicks()
    await seeDialog('release-licence')
    assert.match(await pressInDialog('Add Licence'), /2 Skills have no licence file/)
    await done
    await notification('SHA256SUMS')
    await screenshot('release-written')
    assert.deepEqual(Object.keys(await readZip('streak.zip')).sort(), ['streak/LICENSE', 'streak/SKILL.md'])
    assert.match(h.read('SHA256SUMS'), /^\w{64} {2}count\.zip\n\w{64} {2}streak\.zip\n$/)
  })

  it('asks for a version and a category, and shows the steps that remain', async () => {
    commit({ 'repo/skills/count/SKILL.md': skillText('count') })
    await h.knownPackages('repo/skills/count')
    const done = h.run('skillwright.submit', h.uriOf('repo/skills/count'), h.uriOf('market'))
    await quickInput().getByText('The version to publish').first().waitFor()
    await answer('1.2.0')
    await pick('Data Analysis')
    await seeDialog('submit-steps')
    assert.match(await pressInDialog('Copy Steps'), /No licence is declared[^]*Nothing has been sent/)
    await done
    assert.equal(JSON.parse(h.read('market/authoring/submissions/count/release.config.json')).version, '1.2.0')
  })

  it('saves an edited submission first, so that the edit is carried into the next version, which must be higher', async () => {
    const config = 'market/authoring/submissions/streak/release.config.json'
    const source = { repository: 'https://github.com/lab/skills', commit: 'a'.repeat(40), path: 'skills/streak' }
    const last = { schema_version: 1, id: 'streak', version: '1.0.0', category: 'Other', source }
    commit({ 'repo/skills/streak/SKILL.md': skillText('streak'), [config]: jsonText(last) })
    await h.knownPackages('repo/skills/streak')
    const { document } = await h.open(config)
    await h.replace(config, 'Other', 'Data Analysis')
    const done = h.run('skillwright.submit', h.uriOf('repo/skills/streak'), h.uriOf('market'))
    assert.match(await pressInDialog('Save'), /release\.config\.json/)
    await quickInput().getByText('The version to publish after 1.0.0').first().waitFor()
    await answer('0.9.0')
    await quickInput().getByText('0.9.0 is not higher').first().waitFor()
    await screenshot('submit-low-version')
    await answer('1.1.0')
    await pressInDialog('Close')
    await done
    await h.until(() => /"1\.1\.0",\s+"category": "Data Analysis"/.test(document.getText()))
    assert.equal(h.read(config), document.getText())
  })

  it('asks for a shorter description, and checks the submission against its package as that is typed', async () => {
    const long = `---\nname: count\ndescription: ${'Counts colonies with care. '.repeat(20)}\n---\nCount.\n`
    commit({
      'repo/lab/manifest.json': manifestText({ id: 'lab', version: '1.0.0' }),
      'repo/lab/specialist.json': profileText({ skill_ids: ['count'] }),
      'repo/lab/skills/count/SKILL.md': long,
    })
    await h.knownPackages('repo/lab', 'repo/lab/skills/count')
    const done = h.run('skillwright.submit', h.uriOf('repo/lab'), h.uriOf('market'))
    await quickInput().getByText('the limit is 500').first().waitFor()
    await screenshot('submit-shorter')
    await answer('Counts colonies.')
    await pressInDialog('Copy Steps')
    await done

    const folder = 'market/specialists/lab/versions/1.0.0'
    await h.knownPackages(`${folder}/package`, `${folder}/package/skills/count`, 'repo/lab', 'repo/lab/skills/count')
    await h.open(`${folder}/package/specialist.json`)
    await h.replace(`${folder}/package/specialist.json`, '"connector_ids": []', '"connector_ids": ["pubmed"]')
    const { range } = await h.fault(`${folder}/release.config.json`, /release\/connectors/)
    await h.applyFix(`${folder}/release.config.json`, range, /Add an entry for "pubmed"/)
    await h.noFaults(`${folder}/release.config.json`)
  })
})
