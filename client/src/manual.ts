import * as vscode from 'vscode'
import { registerCommand } from './shared/commands'

export function registerManual(context: vscode.ExtensionContext): void {
  registerCommand(context, 'openManual', () =>
    vscode.commands.executeCommand(
      'markdown.showPreview',
      vscode.Uri.joinPath(context.extensionUri, 'dist/manual/README.md'),
    ),
  )
}
