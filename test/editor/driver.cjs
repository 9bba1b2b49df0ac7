// The editor's side of run.mjs: runs Mocha in the extension host, and reports through files.
const fs = require('node:fs')
const { join } = require('node:path')
const { inspect } = require('node:util')
const Mocha = require('mocha')
const { RUN, emptyWorkspace, log } = require('./helpers.cjs')
const { connectToWindow, resetWindow, screenshot } = require('./window.cjs')

function reporter(runner) {
  runner.on('suite', (suite) => suite.root || log(suite.title))
  runner.on('pass', (test) => log(`  ✓ ${test.title} (${test.duration} ms)`))
  runner.on('pending', (test) => log(`  - ${test.title}`))
  runner.on('fail', (test, error) =>
    log(`  ✗ ${test.title}\n${(error.stack ?? inspect(error)).replace(/^/gm, '    ')}`),
  )
}

async function afterEach() {
  const { state, title } = this.currentTest
  if (state === 'failed') await screenshot(`failed-${title.replace(/\W+/g, '-')}`)
  await resetWindow()
}

async function runSuite() {
  await connectToWindow()
  const mocha = new Mocha({ reporter, timeout: 180_000, grep: RUN.grep, rootHooks: { afterEach } })
  mocha.files = RUN.files
  mocha.loadFiles()
  mocha.files = []
  if (RUN.ownsFolder) for (const suite of mocha.suite.suites) suite.afterAll(emptyWorkspace)
  return new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats))
  })
}

exports.activate = () => {
  void runSuite()
    .catch((error) => (log(error), { passes: 0, failures: 1 }))
    .then((stats) => {
      fs.writeFileSync(join(RUN.home, 'result.tmp'), JSON.stringify(stats))
      fs.renameSync(join(RUN.home, 'result.tmp'), join(RUN.home, 'result.json'))
    })
}
