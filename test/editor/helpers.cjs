// What tests do through VS Code's API. Paths are relative to the workspace, which is emptied after each `describe`.
const assert = require('node:assert/strict')
const fs = require('node:fs')
const { dirname, join, resolve } = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { format } = require('node:util')
const vscode = require('vscode')

const RUN = JSON.parse(process.env.SKILLWRIGHT_EDITOR_RUN)
const PATIENCE = Number(process.env.EDITOR_PATIENCE ?? 60_000)

const log = (...values) => fs.appendFileSync(join(RUN.home, 'report.txt'), `${format(...values)}\n`)
const pathOf = (path = '') => resolve(vscode.workspace.workspaceFolders[0].uri.fsPath, path)
const uriOf = (path) => vscode.Uri.file(pathOf(path))
const exists = (path) => fs.existsSync(pathOf(path))
const read = (path) => fs.readFileSync(pathOf(path), 'utf8')
const run = (command, ...args) => vscode.commands.executeCommand(command, ...args)

/** Takes texts or bytes by path. */
function write(files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(pathOf(path)), { recursive: true })
    fs.writeFileSync(pathOf(path), content)
  }
}

function emptyWorkspace() {
  for (const name of fs.readdirSync(pathOf())) fs.rmSync(pathOf(name), { recursive: true, maxRetries: 5 })
}

/** Polls until `look` gives something truthy without throwing, and returns that. */
async function until(look, what = String(look)) {
  let cause = ''
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(100)) {
    try {
      const found = await look()
      if (found) return found
    } catch (error) {
      cause = `\n${error.message}`
    }
  }
  throw new Error(`Gave up waiting for ${what}${cause}`)
}

/** Polls until `look` gives this value. */
const untilEqual = (look, expected) => until(async () => !assert.deepEqual(await look(), expected), String(look))

/** Waits until the server knows these packages and no other. */
async function knownPackages(...paths) {
  const extension = await vscode.extensions.getExtension('skillwright.skillwright').activate()
  const known = async () => (await extension.packages()).map(({ path }) => vscode.Uri.file(path).fsPath)
  await untilEqual(
    known,
    paths.map((path) => pathOf(path)),
  )
}

/** VS Code keeps a closed document for minutes, and misses it when a later test makes its folder anew. */
const lagsBehindDisk = (document) =>
  document.uri.scheme === 'file' &&
  !document.isDirty &&
  document.encoding === 'utf8' &&
  exists(document.fileName) &&
  document.getText() !== read(document.fileName)

/** Shows a file, and waits until VS Code has read it again where that is needed. */
async function open(path) {
  const editor = await vscode.window.showTextDocument(uriOf(path), { preview: false })
  await until(() => !lagsBehindDisk(editor.document), `${path} to catch up with the disk`)
  return editor
}

/** Shows each document that an earlier test left behind with an older text, since a rename refuses to edit those. */
async function catchUp() {
  for (const { fileName } of vscode.workspace.textDocuments.filter(lagsBehindDisk)) {
    await open(fileName)
    await run('workbench.action.closeActiveEditor')
  }
}

/** Replaces the first `before` in a file's buffer, and leaves it unsaved. */
async function replace(path, before, after) {
  const document = await vscode.workspace.openTextDocument(uriOf(path))
  const edit = new vscode.WorkspaceEdit()
  edit.replace(document.uri, rangeOf(document, before), after)
  assert.ok(await vscode.workspace.applyEdit(edit))
  return document
}

function rangeOf(document, text) {
  const start = document.getText().indexOf(text)
  assert.ok(start >= 0, `${document.fileName} does not hold ${text}`)
  return new vscode.Range(document.positionAt(start), document.positionAt(start + text.length))
}

const unsavedFiles = () =>
  vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty).map(({ fileName }) => fileName)

const codeOf = (diagnostic) => diagnostic.code.value ?? diagnostic.code

/** Our errors and warnings. VS Code adds its own to a SKILL.md. */
const faults = (path) =>
  vscode.languages
    .getDiagnostics(uriOf(path))
    .filter(({ source, severity }) => source === 'Skillwright' && severity <= vscode.DiagnosticSeverity.Warning)

/** Waits for a fault whose code or message matches. */
const fault = (path, pattern = /./) =>
  until(
    () => faults(path).find((each) => codeOf(each).match(pattern) || each.message.match(pattern)),
    `a fault like ${pattern} in ${path}`,
  )

const noFaults = (path) => untilEqual(() => faults(path).map(codeOf), [])

/** Waits for a code action with such a title, and applies it as the light bulb would. */
async function applyFix(path, range, title) {
  await vscode.workspace.openTextDocument(uriOf(path))
  const action = await until(async () => {
    const actions = await run('vscode.executeCodeActionProvider', uriOf(path), range, undefined, 100)
    return actions.find((each) => each.title.match(title)) ?? assert.fail(actions.map((each) => each.title).join('; '))
  }, `a fix like ${title}`)
  if (action.edit) assert.ok(await vscode.workspace.applyEdit(action.edit))
  if (action.command) await run(action.command.command, ...(action.command.arguments ?? []))
}

module.exports = {
  ...{ RUN, PATIENCE, log, run, until, untilEqual },
  ...{ pathOf, uriOf, exists, read, write, emptyWorkspace, open, catchUp, replace, rangeOf, unsavedFiles },
  ...{ knownPackages, codeOf, faults, fault, noFaults, applyFix },
}
