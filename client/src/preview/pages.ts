import * as vscode from 'vscode'
import type { Server } from '../server'
import { enginePathOf, isArchive } from '../shared/files'
import { type Relocate, onDidMove } from '../shared/moves'
import { openTab } from '../shared/tabs'
import { lastSegment } from '../shared/wording'
import type { Selection } from '../shipping/write-archive'
import { loadPage } from './page-html'
import { type PageView, PreviewPanel } from './panel'

const FOLDER_VIEW = 'skillwright.folderPreview'
const SKILL_EDITOR = 'skillwright.skillArchive'
const ZIP_EDITOR = 'skillwright.zipArchive'
const PANEL_OPTIONS = { retainContextWhenHidden: true, enableFindWidget: true }

const titleOf = (folder: vscode.Uri): string => `Preview ${lastSegment(folder.path)}`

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
      onDidMove((relocate) => this.#follow(relocate)),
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
    this.#attach(vscode.window.createWebviewPanel(FOLDER_VIEW, titleOf(source), column, PANEL_OPTIONS), source)
  }

  /** VS Code itself opens a moved archive again, but knows nothing of a page's folder. */
  #follow(relocate: Relocate): void {
    for (const page of [...this.#open.values()].filter(({ source }) => !isArchive(source))) {
      const { panel, source, view } = page
      const paths = [enginePathOf(source), ...(view.selection?.paths ?? [])]
      if (paths.every((path) => relocate(path) === path)) continue
      const folder = vscode.Uri.file(relocate(enginePathOf(source)))
      const selection = view.selection && {
        ...view.selection,
        paths: view.selection.paths.map(relocate) as Selection['paths'],
      }
      page.dispose()
      this.#open.delete(source.fsPath)
      this.#awaitedViews.set(folder.fsPath, { ...view, selection })
      panel.title = titleOf(folder)
      this.#attach(panel, folder)
    }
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
