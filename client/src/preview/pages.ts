import * as vscode from 'vscode'
import type { Server } from '../server'
import { isArchive } from '../shared/files'
import { openTab } from '../shared/tabs'
import { lastSegment } from '../shared/wording'
import { loadPage } from './page-html'
import { type PageView, PreviewPanel } from './panel'

const FOLDER_VIEW = 'skillwright.folderPreview'
const SKILL_EDITOR = 'skillwright.skillArchive'
const ZIP_EDITOR = 'skillwright.zipArchive'
const PANEL_OPTIONS = { retainContextWhenHidden: true, enableFindWidget: true }

/** The open preview pages. An archive's is a custom editor, and a folder's is a panel beside the text. */
export class Pages {
  readonly #open = new Map<string, PreviewPanel>()
  /** The view for each page that has been asked for but has not opened yet. */
  readonly #awaitedViews = new Map<string, PageView>()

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

  async show(source: vscode.Uri, view: PageView = {}): Promise<void> {
    const open = this.#open.get(source.fsPath)
    if (open) return open.reveal(view)
    this.#awaitedViews.set(source.fsPath, view)
    if (isArchive(source)) {
      const editor = /zip$/i.test(source.path) ? ZIP_EDITOR : SKILL_EDITOR
      return openTab('vscode.openWith', source, editor)
    }
    const column = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active
    const title = `Preview ${lastSegment(source.path)}`
    this.#attach(vscode.window.createWebviewPanel(FOLDER_VIEW, title, column, PANEL_OPTIONS), source)
  }

  #attach(panel: vscode.WebviewPanel, source: vscode.Uri): void {
    const key = source.fsPath
    const page = new PreviewPanel(this.server, panel, source, this.#awaitedViews.get(key) ?? {})
    this.#awaitedViews.delete(key)
    this.#open.set(key, page)
    panel.onDidDispose(() => this.#open.get(key) === page && this.#open.delete(key))
    loadPage(panel.webview, this.extension, { bundle: 'preview', title: 'Import Preview' })
  }
}
