import * as vscode from 'vscode'
import type { Server } from '../server'
import { Refusal, answerTo, registerCommand } from '../shared/commands'
import { type Subject, activeFile, uriOf } from '../shared/subjects'
import { counted } from '../shared/wording'
import { explainBuiltInWarnings } from './built-in-warnings'

const FIX_ALL = 'source.fixAll.skillwright'

export function registerChecking(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'checkWorkspace', () => checkWorkspace(server))
  registerCommand(context, 'fixAll', (subject: Subject) => fixAll(server, subject))
  registerCommand(context, 'explainRule', (code: unknown) => explainRule(server, code))
  context.subscriptions.push(explainBuiltInWarnings(context.globalState))
}

async function checkWorkspace(server: Server): Promise<void> {
  const packages = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Checking packages' },
    () => server.request('skillwright/packages', null),
  )
  if (packages.length === 0) return void offerFirstSkill()

  const phrases = { imports: 'import', changed: 'be renamed', refused: 'be refused', dropped: 'be dropped' }
  const outcomes = Object.entries(phrases).flatMap(([wanted, phrase]) => {
    const count = packages.filter(({ outcome }) => outcome === wanted).length
    return count > 0 ? `${count} will ${phrase}` : []
  })
  // A Specialist's counts take in its bundled Skills.
  const total = (severity: 'error' | 'warning'): number =>
    packages.reduce((sum, { owner, counts }) => sum + (owner ? 0 : counts[severity]), 0)
  if (total('error') + total('warning') > 0) await vscode.commands.executeCommand('workbench.panel.markers.view.focus')
  const faults = `${counted(total('error'), 'error')}, ${counted(total('warning'), 'warning')}`
  void vscode.window.showInformationMessage(
    `${counted(packages.length, 'package')}: ${outcomes.join(', ')}. ${faults}.`,
  )
}

async function offerFirstSkill(): Promise<void> {
  const message = 'This workspace holds no Skill, Specialist or Connector template.'
  if (await vscode.window.showInformationMessage(message, 'New Skill')) {
    await vscode.commands.executeCommand('skillwright.newSkill')
  }
}

async function fixAll(server: Server, subject: Subject): Promise<void> {
  const uri = uriOf(subject) ?? activeFile()
  if (!uri) throw new Refusal('Open the file to fix first.')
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
  if (!(await vscode.workspace.applyEdit(action.edit))) throw new Refusal('The file changed meanwhile. Try again.')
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
  await vscode.commands.executeCommand('markdown.showPreviewToSide', vscode.Uri.file(page))
}

function codesAtCursor(): unknown[] {
  const editor = vscode.window.activeTextEditor
  if (!editor) return []
  return vscode.languages
    .getDiagnostics(editor.document.uri)
    .filter(({ range }) => range.contains(editor.selection.active))
    .map(({ code }) => (typeof code === 'object' ? code.value : code))
}
