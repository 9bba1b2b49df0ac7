// Renames, moves and Undo, as a user does them.
const vscode = require('vscode')
const h = require('./helpers.cjs')
const { page } = require('./window.cjs')

/** Presses F2 on the first `name` of a file. */
async function pressF2(path, name, newName) {
  const editor = await h.open(path)
  const { start } = h.rangeOf(editor.document, name)
  editor.selection = new vscode.Selection(start, start)
  void h.run('editor.action.rename')
  await page().locator('.rename-box input').fill(newName)
  await page().keyboard.press('Enter')
}

/** Runs an action, agrees to whatever VS Code asks on the way, and waits until `isDone` holds and all is saved. */
async function agreeing(action, isDone) {
  let isOver = false
  void Promise.resolve(action()).finally(() => (isOver = true))
  await h.until(async () => {
    const button = page()
      .locator('.monaco-dialog-box')
      .getByRole('button', { name: /^(OK|Yes|Undo in \d+ Files)$/ })
    if (await button.isVisible()) await button.click()
    return isOver && isDone() && h.unsavedFiles().length === 0
  }, `${isDone}, with nothing unsaved`)
}

const rename = (path, name, newName, isDone) => agreeing(() => pressF2(path, name, newName), isDone)

/** The same steps as a drag in the Explorer. */
function move(from, to, isDone = () => h.exists(to)) {
  const edit = new vscode.WorkspaceEdit()
  edit.renameFile(h.uriOf(from), h.uriOf(to))
  return agreeing(() => vscode.workspace.applyEdit(edit), isDone)
}

/** `command` is Undo or Redo, given in the editor of `path`. */
async function inEditor(command, path, isDone) {
  await h.open(path)
  await h.run('workbench.action.focusActiveEditorGroup')
  await agreeing(() => h.run(command), isDone)
}

module.exports = { pressF2, agreeing, rename, move, inEditor }
