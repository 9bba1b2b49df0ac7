import * as vscode from 'vscode'
import type { Server } from '../server'
import { Refusal, answerTo, plainText, registerCommand, reportingFailure } from '../shared/commands'
import { type Subject, uriOf } from '../shared/subjects'
import { openTab } from '../shared/tabs'
import { counted } from '../shared/wording'
import { explainBuiltInWarnings } from './built-in-warnings'

const FIX_ALL = 'source.fixAll.skillwright'

export function registerChecking(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'checkWorkspace', () => checkWorkspace(server))
  registerCommand(context, 'fixAll', (subject: Subject) => fixAll(server, subject))
  registerCommand(context, 'explainRule', (code: unknown) => explainRule(server, code))
  context.subscriptions.push(
    explainBuiltInWarnings(context.globalState),
    // No watcher sees everything, and the user has just been in another program.
    whenFocusReturns(() => server.isStarted && server.rescan()),
  )
}

function whenFocusReturns(action: () => unknown): vscode.Disposable {
  let hadFocus = vscode.window.state.focused
  return vscode.window.onDidChangeWindowState(({ focused }) => {
    if (focused && !hadFocus) void reportingFailure(action)
    hadFocus = focused
  })
}

async function checkWorkspace(server: Server): Promise<void> {
  const { packageCount, summary, errors, warnings, hiddenHints } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Checking packages' },
    () => server.request('skillwright/checkWorkspace', null),
  )
  if (packageCount === 0) return void offerFirstSkill()
  if (errors + warnings > 0) await vscode.commands.executeCommand('workbench.panel.markers.view.focus')
  const faults = `${counted(errors, 'error')}, ${counted(warnings, 'warning')}.`
  void reportingFailure(() => announce(plainText([...summary, faults].join(' ')), hiddenHints))
}

/** Problems lists hints only for open files, unless the user asks for them all. */
async function announce(summary: string, hiddenHints: number): Promise<void> {
  const settings = vscode.workspace.getConfiguration('skillwright')
  const showsAll = settings.get('showAllHints', false)
  const hidden =
    hiddenHints > 0 ? ` The Problems panel leaves out ${counted(hiddenHints, 'hint')} in closed files.` : ''
  const buttons = showsAll ? ['Hide Hints in Closed Files'] : hidden ? ['Show All Hints'] : []
  await answerTo(vscode.window.showInformationMessage(summary + hidden, ...buttons))
  await settings.update('showAllHints', !showsAll, settings.inspect('showAllHints')?.workspaceValue === undefined)
  await vscode.commands.executeCommand('workbench.panel.markers.view.focus')
}

async function offerFirstSkill(): Promise<void> {
  const message = 'This workspace holds no Skill, Specialist or Connector template.'
  if (await vscode.window.showInformationMessage(message, 'New Skill')) {
    await vscode.commands.executeCommand('skillwright.newSkill')
  }
}

async function fixAll(server: Server, subject: Subject): Promise<void> {
  const uri = uriOf(subject ?? vscode.window.activeTextEditor?.document.uri)
  if (!uri) throw new Refusal('Open the text file to fix first.')
  await server.start()
  const document = await vscode.workspace.openTextDocument(uri)
  const whole = new vscode.Range(0, 0, document.lineCount, 0)
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    whole,
    FIX_ALL,
    1,
  )
  if (!action?.edit) return void vscode.window.showInformationMessage('No fault in this file has a safe fix.')
  if (!(await vscode.workspace.applyEdit(action.edit)))
    throw new Refusal('The file changed while it was being fixed. Try again.')
}

async function explainRule(server: Server, code: unknown): Promise<void> {
  const rules = await server.request('skillwright/rules', null)
  const atCursor = codesAtCursor()
  const items = rules
    .map(({ code, summary, page }) => ({ label: code, detail: summary, page }))
    .sort((a, b) => Number(atCursor.includes(b.label)) - Number(atCursor.includes(a.label)))
  const { page } =
    items.find(({ label }) => label === code) ??
    (await answerTo(vscode.window.showQuickPick(items, { placeHolder: 'Choose a rule', matchOnDetail: true })))
  await openTab('markdown.showPreviewToSide', vscode.Uri.file(page))
}

function codesAtCursor(): unknown[] {
  const editor = vscode.window.activeTextEditor
  if (!editor) return []
  return vscode.languages
    .getDiagnostics(editor.document.uri)
    .filter(({ range }) => range.contains(editor.selection.active))
    .map(({ code }) => (typeof code === 'object' ? code.value : code))
}
