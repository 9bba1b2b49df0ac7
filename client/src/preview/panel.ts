import * as vscode from 'vscode'
import type { Target } from '../../../server/src/lsp/protocol'
import { importInto } from '../library/import'
import { chooseTargets, pickTargets } from '../packages/choose-targets'
import type { Server } from '../server'
import { messageOf, reportingFailure } from '../shared/commands'
import { FOLLOW_MILLISECONDS, debounced } from '../shared/debounce'
import { enginePathOf, isArchive, isWithin, shownPath, statOrNothing } from '../shared/files'
import { resolveWorkspaceFolder } from '../shared/subjects'
import { type Selection, requestFor, writeArchive } from '../shipping/write-archive'
import type { FromPage, InspectionReport, PageState } from './messages'
import { openDraft } from './open-draft'
import { openFile, openSideBySide, otherColumn } from './open-file'

export interface PageView {
  /** The page previews an import into this library. */
  library?: vscode.Uri
  /** The page previews the archives of this selection, and packages just that. */
  selection?: Selection
  /** The hosts of an archive's page. They are not saved, since an archive is no part of the workspace. */
  targets?: Target[]
}

/** Keeps one page current, and does what is asked on it. */
export class PreviewPanel {
  readonly #listeners: vscode.Disposable
  #loading: vscode.CancellationTokenSource | undefined
  #inspection: InspectionReport | undefined
  #isOutdated = false
  #isImporting = false

  constructor(
    private readonly server: Server,
    readonly panel: vscode.WebviewPanel,
    readonly source: vscode.Uri,
    public view: PageView,
  ) {
    const path = enginePathOf(source)
    const reload = debounced(() => this.#loadIfVisible(), FOLLOW_MILLISECONDS)
    const onFile = (uri: vscode.Uri): void => {
      const isSettings = uri.path.endsWith('/skillwright.json') && !this.view.library
      if (isSettings || isWithin(path, enginePathOf(uri))) reload.trigger()
    }
    // An archive may lie outside the workspace, where nothing else watches it.
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.joinPath(source, '..'), '*'),
    )
    this.#listeners = vscode.Disposable.from(
      reload,
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(onFile)),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => onFile(uri)),
      server.onDidChangePackages(({ paths }) => {
        const isConcerned = paths.some((changed) => isWithin(path, changed) || isWithin(changed, path))
        if (isConcerned && !isArchive(source)) reload.trigger()
      }),
      panel.onDidChangeViewState(() => this.#isOutdated && reload.trigger()),
      panel.webview.onDidReceiveMessage((message: FromPage) => reportingFailure(() => this.#answer(message))),
      panel.onDidDispose(() => this.dispose()),
    )
  }

  /** Leaves the panel open. */
  dispose(): void {
    this.#listeners.dispose()
    this.#loading?.cancel()
  }

  async reveal(view: PageView): Promise<void> {
    this.panel.reveal()
    this.view = view
    await this.#load()
  }

  async #answer(message: FromPage): Promise<unknown> {
    const { server, source, view } = this
    const { library } = view
    switch (message.type) {
      case 'refresh':
        return this.#load()
      case 'package':
        return writeArchive(server, view.selection ?? { paths: [enginePathOf(source)] })
      case 'chooseTargets':
        if (isArchive(source)) this.view = { ...view, targets: await pickTargets(server, message.current) }
        else await chooseTargets(server, source)
        return this.#load()
      case 'open':
        return openFile(message.file, message.range, otherColumn(this.panel))
      case 'explain':
        return vscode.commands.executeCommand('skillwright.explainRule', message.code)
      case 'compare':
        return openSideBySide(message)
      case 'environment': {
        const { format } = message
        const text = this.#inspection && (await server.runJob('environment', { report: this.#inspection, format }))
        const name = format === 'conda' ? 'environment.yml' : 'requirements.txt'
        const isFolder = ((await statOrNothing(source))?.type ?? 0) & vscode.FileType.Directory
        return (
          text && openDraft(text, vscode.Uri.joinPath(source, isFolder ? '.' : '..', name), otherColumn(this.panel))
        )
      }
      case 'planImport':
        return this.reveal({ library: await resolveWorkspaceFolder(source) })
      case 'import':
        if (!library || this.#isImporting) return undefined
        this.#isImporting = true
        await this.#show(() => importInto(server, source, library, message.revision, message.decisions))
        this.#isImporting = false
        return undefined
    }
  }

  async #loadIfVisible(): Promise<void> {
    this.#isOutdated = true
    if (this.panel.visible) await this.#load()
  }

  async #load(): Promise<void> {
    // Nothing may hide what came of an import.
    if (this.#isImporting) return
    this.#isOutdated = false
    return this.#show((token) => this.#read(token))
  }

  async #read(token: vscode.CancellationToken): Promise<PageState['content']> {
    const path = this.source.fsPath
    const { selection, targets } = this.view
    const library = this.view.library?.fsPath
    if (library === undefined) {
      const params = { ...(selection && requestFor(selection)), path, targets }
      return { preview: await this.server.runJob('preview', params, { token }) }
    }
    const { preview, ...plan } = await this.server.runJob('planImport', { path, library }, { token })
    return { preview, plan }
  }

  /** Only the latest work reaches the page. */
  async #show(work: (token: vscode.CancellationToken) => Promise<PageState['content']>): Promise<void> {
    this.#loading?.cancel()
    const { token } = (this.#loading = new vscode.CancellationTokenSource())
    const content = await work(token).catch((error: unknown) =>
      error instanceof vscode.CancellationError ? undefined : { failure: messageOf(error) },
    )
    if (token.isCancellationRequested) return
    // The user cancelled an import, so the page goes back to its plan.
    if (!content) return this.#show((again) => this.#read(again))
    this.#inspection = 'preview' in content ? content.preview.inspection : undefined
    const state: PageState = { title: shownPath(this.source), layout: this.view.selection?.layout, content }
    await this.panel.webview.postMessage(state)
  }
}
