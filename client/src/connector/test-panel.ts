import * as vscode from 'vscode'
import { loadPage } from '../preview/page-html'
import { messageOf } from '../shared/commands'
import { enginePathOf } from '../shared/files'
import { showText } from '../shared/tabs'
import type { FromTestPage, Outcome, ProbeResult, TestState } from './messages'

const VIEW = 'skillwright.connectionTest'

/** The page of one template's connection test. It shows only the latest test, from the moment that one starts. */
class TestPanel {
  #state: TestState | undefined
  #running: vscode.CancellationTokenSource | undefined

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly path: string,
  ) {
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromTestPage) => this.#answer(message)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const isEdited = contentChanges.length > 0 && enginePathOf(document.uri) === path
        if (isEdited && this.#state && !this.#state.isOutdated) this.#show({ ...this.#state, isOutdated: true })
      }),
    )
    panel.onDidDispose(() => {
      listeners.dispose()
      this.#state = undefined
      this.#running?.cancel()
    })
  }

  async run(
    { name, target, seconds }: Pick<TestState, 'name' | 'target' | 'seconds'>,
    probe: (token: vscode.CancellationToken) => Promise<ProbeResult>,
  ): Promise<Outcome> {
    const { token } = (this.#running = new vscode.CancellationTokenSource())
    this.panel.title = `Test ${name}`
    this.#show({ name, target, seconds, startedAt: Date.now() })
    const outcome = await probe(token).then(
      (result): Outcome => ({ kind: 'finished', result }),
      (error: unknown): Outcome =>
        token.isCancellationRequested ? { kind: 'cancelled' } : { kind: 'not-run', message: messageOf(error) },
    )
    if (this.#state) this.#show({ ...this.#state, end: { ...outcome, at: Date.now() } })
    return outcome
  }

  #answer({ type }: FromTestPage): unknown {
    const template = vscode.Uri.file(this.path)
    switch (type) {
      case 'ready':
        return this.#state && this.#show(this.#state)
      case 'cancel':
        return this.#running?.cancel()
      case 'again':
        return vscode.commands.executeCommand('skillwright.testConnection', template)
      case 'open':
        return showText(template, { viewColumn: vscode.ViewColumn.One })
    }
  }

  #show(state: TestState): void {
    this.#state = state
    void this.panel.webview.postMessage(state)
  }
}

/** One page for each template, beside its text. */
export class TestPanels {
  readonly #open = new Map<string, TestPanel>()

  constructor(private readonly extension: vscode.Uri) {}

  revealIfOpen(path: string): TestPanel | undefined {
    const open = this.#open.get(path)
    open?.panel.reveal(undefined, true)
    return open
  }

  reveal(path: string): TestPanel {
    return this.revealIfOpen(path) ?? this.#create(path)
  }

  #create(path: string): TestPanel {
    const viewColumn = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active
    const options = { retainContextWhenHidden: true, enableFindWidget: true }
    const panel = vscode.window.createWebviewPanel(VIEW, 'Test', { viewColumn, preserveFocus: true }, options)
    const page = new TestPanel(panel, path)
    this.#open.set(path, page)
    panel.onDidDispose(() => this.#open.delete(path))
    loadPage(panel.webview, this.extension, { bundle: 'connection-test', title: 'Connection Test' })
    return page
  }
}
