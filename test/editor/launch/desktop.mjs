import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron'

const FLAGS = ['--no-sandbox', '--disable-gpu-sandbox', '--remote-debugging-port=0']

export async function launchDesktop({ home, opened, flags, project, driver, vsix, env, onExit }) {
  const program = await downloadAndUnzipVSCode().catch((error) => {
    throw new Error(`VS Code was not downloaded (${error.message}). Offline, put code-server and chromium on PATH.`)
  })
  const places = [`--user-data-dir=${join(home, 'data')}`, `--extensions-dir=${join(home, 'extensions')}`]
  if (vsix) await runVSCodeCommand([...places, '--install-extension', vsix])
  const extensions = [driver, ...(vsix ? [] : [project])].map((path) => `--extensionDevelopmentPath=${path}`)
  const editor = spawn(program, [...Object.values(opened), ...places, ...extensions, ...FLAGS, ...flags], {
    // VS Code's own terminal sets this, and it would make the editor start as plain Node.
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: 'ignore',
  })
  onExit(() => editor.kill() && once(editor, 'exit'))
  await once(editor, 'spawn')
}
