import * as vscode from 'vscode'
import { registerCommand } from './shared/commands'
import { openTab } from './shared/tabs'

export function registerManual(context: vscode.ExtensionContext): void {
  registerCommand(context, 'openManual', () =>
    openTab('markdown.showPreview', vscode.Uri.joinPath(context.extensionUri, 'dist/manual/README.md')),
  )
}
