// Runs the editor suite in a real VS Code. See docs/contributing.md.
import { execSync } from 'node:child_process'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { findProgram, launchCodeServer } from './launch/code-server.mjs'
import { launchDesktop } from './launch/desktop.mjs'

const SILENCE_MILLISECONDS = 300_000
const SETTINGS = {
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'files.autoSave': 'off',
  'explorer.confirmDragAndDrop': false,
  'files.simpleDialog.enable': true,
  'window.dialogStyle': 'custom',
  'editor.minimap.enabled': false,
  'workbench.reduceMotion': 'on',
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
}

const { values: options, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    grep: { type: 'string' },
    vsix: { type: 'string' },
    folder: { type: 'string' },
    restricted: { type: 'boolean' },
    desktop: { type: 'boolean' },
    'no-build': { type: 'boolean' },
  },
})
const driver = import.meta.dirname
const project = resolve(driver, '../..')

function suiteFiles(filter) {
  if (filter.endsWith('.cjs') && fs.existsSync(filter)) return resolve(filter)
  const all = fs.readdirSync(join(driver, 'suite'))
  const matches = all.filter((name) => name.endsWith('.cjs') && name.includes(filter)).sort()
  if (matches.length === 0) throw new Error(`No file in test/editor/suite has "${filter}" in its name.`)
  return matches.map((name) => join(driver, 'suite', name))
}

/** Prints the driver's report as it grows. An editor that died leaves no result, and so never passes. */
async function resultIn(home) {
  let printed = 0
  for (let heard = Date.now(); Date.now() - heard < SILENCE_MILLISECONDS; await sleep(200)) {
    const isDone = fs.existsSync(join(home, 'result.json'))
    const report = fs.readFileSync(join(home, 'report.txt'), 'utf8')
    if (report.length > printed) heard = Date.now()
    process.stdout.write(report.slice(printed))
    printed = report.length
    if (isDone) return JSON.parse(fs.readFileSync(join(home, 'result.json'), 'utf8'))
  }
  throw new Error('The editor stopped reporting.')
}

const usual = options.restricted
  ? [join(driver, 'restricted-workspace.cjs')]
  : options.vsix
    ? ['main-job', 'manual']
    : ['']
const files = (filters.length > 0 ? filters : usual).flatMap(suiteFiles)
if (options.folder && files.some((file) => file.startsWith(join(driver, 'suite')))) {
  throw new Error('The suite empties its workspace, so --folder takes only a file of your own.')
}
if (!options.vsix && !options['no-build']) execSync('npm run --silent build', { cwd: project, stdio: 'inherit' })

const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'skillwright-editor-')))
const folder = options.folder ? fs.realpathSync(options.folder) : join(home, 'workspace')
for (const path of [folder, join(home, 'data/User'), join(home, 'extensions')]) fs.mkdirSync(path, { recursive: true })
fs.writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify(SETTINGS))
fs.writeFileSync(join(home, 'report.txt'), '')

/** A file that opens `folder` together with a second one. */
function twoFolders() {
  const file = join(home, 'two.code-workspace')
  fs.mkdirSync(join(home, 'second'))
  fs.writeFileSync(file, JSON.stringify({ folders: [{ path: folder }, { path: 'second' }] }))
  return file
}

const run = {
  home,
  files,
  grep: options.grep,
  vsix: options.vsix,
  ownsFolder: !options.folder,
  shots: join(project, 'out/screenshots'),
}
// Skills get installed in the home folder, so the editor has one of its own.
const ownHome = { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: undefined }
const env = { ...process.env, ...ownHome, SKILLWRIGHT_EDITOR_RUN: JSON.stringify(run) }
const cleanUps = [() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 })]
async function exit(status) {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp()
  process.exit(status)
}
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => exit(1))

try {
  const launch = !options.desktop && findProgram('CODE_SERVER', ['code-server']) ? launchCodeServer : launchDesktop
  const vsix = options.vsix && resolve(options.vsix)
  const opened = options.restricted ? { workspace: twoFolders() } : { folder }
  const flags = options.restricted ? [] : ['--disable-workspace-trust']
  await launch({ home, opened, flags, project, driver, vsix, env, onExit: (cleanUp) => cleanUps.push(cleanUp) })
  const { passes, failures } = await resultIn(home)
  console.log(`\n${passes} passed, ${failures} failed`)
  await exit(passes > 0 && failures === 0 ? 0 : 1)
} catch (error) {
  console.error(error.message)
  await exit(1)
}
