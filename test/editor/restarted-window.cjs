// Runs by itself, because it restarts the window, and each restart runs this file again from the top.
const fs = require('node:fs')
const { join } = require('node:path')
const h = require('./helpers.cjs')
const { skillText } = require('./samples.cjs')
const { notification, page, pick } = require('./window.cjs')

const SOURCE = 'count/SKILL.md'
const COPY = join(h.RUN.home, '.claude/skills/count/SKILL.md')
const RESTARTS = join(h.RUN.home, 'restarts.txt')

const statusItem = (text) => page().locator('.statusbar-item', { hasText: text })
const save = async (before, after) => (await h.replace(SOURCE, before, after)).save()

/** It never resolves. A step that fails does not get here, and so ends the run as a failure. */
function restart() {
  fs.appendFileSync(RESTARTS, 'x')
  void h.run('workbench.action.reloadWindow')
  return new Promise(() => undefined)
}

const STEPS = {
  async 'is out of date while its Skill has an error'() {
    h.write({ [SOURCE]: skillText('count', 'Once.\n') })
    await h.knownPackages('count')
    void h.run('skillwright.tryIn', h.uriOf(SOURCE))
    await pick('~/.claude/skills')
    await (await notification('/count')).getByRole('button', { name: 'Keep Current on Save' }).click()
    await statusItem('count in Claude Code').waitFor()
    await save('name: count', 'name: synced')
    await statusItem('Out of date').waitFor()
    await restart()
  },

  async 'is still out of date after a restart'() {
    await statusItem('Out of date').waitFor()
    await save('name: synced', 'name: count')
    await statusItem('Out of date').waitFor({ state: 'hidden' })
    await save('Once', 'Twice')
    await restart()
  },

  async 'gets the save that came just before a restart'() {
    await h.until(() => /Twice/.test(fs.readFileSync(COPY, 'utf8')))
  },
}

describe('A copy that is kept current', () => {
  it(...Object.entries(STEPS)[fs.existsSync(RESTARTS) ? fs.statSync(RESTARTS).size : 0])
})
