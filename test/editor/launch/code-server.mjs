import { execFileSync, spawn } from 'node:child_process'
import { existsSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { chromium } from 'playwright-core'

const BROWSER_FLAGS = [
  '--remote-debugging-port=0',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--window-size=1400,1000',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]
const SERVER_FLAGS = [
  '--auth=none',
  '--bind-addr=127.0.0.1:0',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
]

/** The program that a variable names, or else the first of `names` on PATH. */
export const findProgram = (variable, names) =>
  process.env[variable] ||
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync)

export async function launchCodeServer({ home, opened, flags, project, driver, vsix, env, onExit }) {
  const program = findProgram('CODE_SERVER', ['code-server'])
  const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome'])
  if (!executablePath) throw new Error('code-server needs a browser. Put chromium on PATH, or name it in CHROMIUM.')

  // Its launcher runs the first node on PATH, and no extension activates under an older one than its own.
  const PATH = dirname(program) + delimiter + env.PATH
  const options = { env: { ...env, PATH, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: home } }
  const places = [`--config=${home}/config.yaml`, `--user-data-dir=${home}/data`, `--extensions-dir=${home}/extensions`]
  if (vsix) execFileSync(program, [...places, '--install-extension', vsix], options)
  else symlinkSync(project, join(home, 'extensions/skillwright'))

  const server = spawn(program, [...places, ...SERVER_FLAGS, ...flags], { ...options, detached: true })
  onExit(() => server.exitCode === null && server.pid && process.kill(-server.pid, 'SIGKILL'))
  const host = await addressOf(server)

  const browser = await chromium.launchPersistentContext(join(home, 'browser'), {
    executablePath,
    args: BROWSER_FLAGS,
    viewport: null,
    permissions: ['clipboard-read', 'clipboard-write'],
    handleSIGINT: false,
    handleSIGTERM: false,
  })
  onExit(() => browser.close())
  const payload = JSON.stringify([['extensionDevelopmentPath', `vscode-remote://${host}${driver}`]])
  await browser.pages()[0].goto(`http://${host}/?${new URLSearchParams({ ...opened, payload })}`, { timeout: 180_000 })
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let output = ''
    function hear(chunk) {
      output += chunk
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(output)
      if (address) resolve(address[1])
    }
    server.stdout.on('data', hear)
    server.stderr.on('data', hear)
    server.on('error', reject).on('exit', () => reject(new Error(`code-server ended:\n${output}`)))
  })
}
