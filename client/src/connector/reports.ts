import * as vscode from 'vscode'
import { showText } from '../shared/tabs'

const SCHEME = 'skillwright-report'

/** Read-only text that is not rendered. It is named as Markdown because VS Code wraps the long lines of that. */
export class Reports implements vscode.TextDocumentContentProvider {
  readonly #texts = new Map<string, string>()
  readonly #changed = new vscode.EventEmitter<vscode.Uri>()
  readonly onDidChange = this.#changed.event

  constructor({ subscriptions }: vscode.ExtensionContext) {
    subscriptions.push(this.#changed, vscode.workspace.registerTextDocumentContentProvider(SCHEME, this))
  }

  provideTextDocumentContent({ path }: vscode.Uri): string {
    return this.#texts.get(path) ?? ''
  }

  async show(title: string, text: string): Promise<void> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${title}.md` })
    this.#texts.set(uri.path, `${text}\n`)
    this.#changed.fire(uri)
    await showText(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true })
  }
}
