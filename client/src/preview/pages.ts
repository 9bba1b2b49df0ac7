import * as vscode from 'vscode'
import type { Server } from '../server'
import { isArchive } from '../shared/files'
import { lastSegment } from '../shared/wording'
import { loadPage } from './page-html'
import { PreviewPanel } from './panel'

const FOLDER_VIEW = 'skillwright.folderPreview'
const SKILL_EDITOR = 'skillwright.skillArchive'
const ZIP_EDITOR = 'skillwright.zipArchive'
const PANEL_OPTIONS = { retainContextWhenHidden: true, enableFindWidget: true }

/** The open preview pages. An archive's is a custom editor, and a folder's is a panel beside the text. */
export class Pages {
  readonly #open = new Map<string, PreviewPanel>()
  /** The library for a page that an import is about to open. */
  readonly #awaitedLibraries = new Map<string, vscode.Uri>()

  constructor(
    private readonly server: Server,
    private readonly extension: vscode.Uri,
  ) {}

  register(): vscode.Disposable {
    const provider: vscode.CustomReadonlyEditorProvider = {
      openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
      resolveCustomEditor: ({ uri }, panel) => this.#attach(panel, uri),
    }
    return vscode.Disposable.from(
      ...[SKILL_EDITOR, ZIP_EDITOR].map((viewType) =>
        vscode.window.registerCustomEditorProvider(viewType, provider, { webviewOptions: PANEL_OPTIONS }),
      ),
    )
  }

  /** With a `library`, the page previews an import into it. */
  async show(source: vscode.Uri, library?: vscode.Uri): Promise<void> {
    const open = this.#open.get(source.fsPath)
    if (open) return open.reveal(library)
    if (library) this.#awaitedLibraries.set(source.fsPath, library)
    if (isArchive(source)) {
      return vscode.commands.executeCommand(
        'vscode.openWith',
        source,
        /zip$/i.test(source.path) ? ZIP_EDITOR : SKILL_EDITOR,
      )
    }
    const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active
    const title = `Preview ${lastSegment(source.path)}`
    this.#attach(vscode.window.createWebviewPanel(FOLDER_VIEW, title, column, PANEL_OPTIONS), source)
  }

  #attach(panel: vscode.WebviewPanel, source: vscode.Uri): void {
    const key = source.fsPath
    const page = new PreviewPanel(this.server, panel, source, this.#awaitedLibraries.get(key))
    this.#awaitedLibraries.delete(key)
    this.#open.set(key, page)
    panel.onDidDispose(() => this.#open.get(key) === page && this.#open.delete(key))
    loadPage(panel.webview, this.extension)
  }
}
