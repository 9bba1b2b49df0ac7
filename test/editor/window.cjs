// What tests do as a user would, through Playwright on the editor's real window.
const fs = require('node:fs')
const { join } = require('node:path')
const { chromium } = require('playwright-core')
const vscode = require('vscode')
const { PATIENCE, RUN, rangeOf, run, until } = require('./helpers.cjs')

let workbench

/** The Playwright page of the window. */
const page = () => workbench

async function connectToWindow() {
  const portFile = await until(() =>
    ['browser', 'data'].map((folder) => join(RUN.home, folder, 'DevToolsActivePort')).find(fs.existsSync),
  )
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${parseInt(fs.readFileSync(portFile, 'utf8'))}`)
  workbench = browser.contexts()[0].pages()[0]
  workbench.setDefaultTimeout(PATIENCE)
  await workbench.locator('.monaco-workbench .statusbar').waitFor()
}

async function resetWindow() {
  await workbench.keyboard.press('Escape')
  await run('workbench.action.closeQuickOpen')
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document)
    await run('workbench.action.revertAndCloseActiveEditor')
  }
  await run('workbench.action.closeAllEditors')
  await run('notifications.clearAll')
}

/** Writes out/screenshots/<name>.png. */
const screenshot = (name, options) => workbench.screenshot({ path: join(RUN.shots, `${name}.png`), ...options })

const quickInput = () => workbench.locator('.quick-input-widget')

/** Clicks a row of the open quick pick. Where many can be picked, this ticks or unticks it. */
const pick = (text) => quickInput().locator('.monaco-list-row', { hasText: text }).first().click()

/** Presses the OK button of a quick pick with ticks. */
const acceptPicks = () => quickInput().getByRole('button', { name: 'OK' }).click()

/** Types into the open input box or file dialog, and presses Enter. */
async function answer(text) {
  await quickInput().locator('.quick-input-box input').fill(text)
  await workbench.keyboard.press('Enter')
}

/** Runs a command by its title in the palette, such as "Skillwright: Preview Import". */
async function palette(title) {
  await run('workbench.action.quickOpen', `>${title}`)
  await pick(title)
}

/** Presses a button of the modal dialog, and returns what the dialog said. With `shot`, it takes a screenshot first. */
async function pressInDialog(name, shot) {
  const dialog = workbench.locator('.monaco-dialog-box')
  const text = await dialog.innerText()
  if (shot) await screenshot(shot)
  await dialog.getByRole('button', { name, exact: true }).click()
  return text
}

/** Waits for a notification with this text, and returns its locator. */
async function notification(text) {
  const found = workbench.locator('.notification-list-item', { hasText: text }).first()
  await found.waitFor()
  return found
}

/** Waits for a visible webview that holds `selector`, and returns its frame. */
const webview = (selector) =>
  until(async () => {
    for (const frame of workbench.frames()) {
      if (frame !== workbench.mainFrame() && (await frame.locator(selector).count()) > 0 && (await isShown(frame)))
        return frame
    }
  }, `a webview with ${selector}`)

/** A page in a background tab stays alive in a hidden frame. */
const isShown = async (frame) =>
  !frame.parentFrame() || ((await (await frame.frameElement()).isVisible()) && isShown(frame.parentFrame()))

/** Resolves once the window shows the cursor there, so that a key typed next lands in its place. */
async function putCursor(editor, text, side = 'start') {
  const position = rangeOf(editor.document, text)[side]
  editor.selection = new vscode.Selection(position, position)
  await workbench
    .getByText(`Ln ${position.line + 1}, Col ${position.character + 1}`)
    .first()
    .waitFor()
}

const setTheme = (name) => vscode.workspace.getConfiguration('workbench').update('colorTheme', name, true)

module.exports = {
  ...{ connectToWindow, resetWindow, page, screenshot, setTheme },
  ...{ putCursor, quickInput, pick, acceptPicks, answer, palette, pressInDialog, notification, webview },
}
