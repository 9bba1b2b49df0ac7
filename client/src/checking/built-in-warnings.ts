import * as vscode from 'vscode'
import { reportingFailure } from '../shared/commands'
import { openDocumentAt } from '../shared/saving'

const SAID = 'explainedBuiltInWarnings'
const MESSAGE =
  'VS Code adds its own warnings to SKILL.md, by Copilot’s rules. Obeying them can delete fields that Open-Science uses. ' +
  'Treat SKILL.md as plain Markdown, to see only Skillwright’s warnings?'

/** Says once that VS Code adds its own warnings to SKILL.md, and offers to turn them off. */
export function explainBuiltInWarnings(memory: vscode.Memento): vscode.Disposable {
  return vscode.languages.onDidChangeDiagnostics(({ uris }) => {
    if (memory.get(SAID) || !uris.some(hasBuiltInWarning)) return
    void memory.update(SAID, true)
    void reportingFailure(offerPlainMarkdown)
  })
}

const hasBuiltInWarning = (uri: vscode.Uri): boolean =>
  uri.scheme === 'file' &&
  openDocumentAt(uri)?.languageId === 'skill' &&
  vscode.languages.getDiagnostics(uri).some(({ source }) => !source)

async function offerPlainMarkdown(): Promise<void> {
  const [here, everywhere] = ['In This Workspace', 'Everywhere']
  const choices = vscode.workspace.workspaceFolders ? [here, everywhere] : [everywhere]
  const choice = await vscode.window.showInformationMessage(MESSAGE, ...choices)
  if (choice === undefined) return
  const files = vscode.workspace.getConfiguration('files')
  const before = files.inspect<object>('associations')?.[choice === here ? 'workspaceValue' : 'globalValue']
  await files.update('associations', { ...before, 'SKILL.md': 'markdown' }, choice === everywhere)
}
