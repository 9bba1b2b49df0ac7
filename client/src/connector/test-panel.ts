import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import { loadPage } from '../preview/page-html'
import type { Server } from '../server'
import { messageOf } from '../shared/commands'
import { FOLLOW_MILLISECONDS, debounced } from '../shared/debounce'
import { onDidMove } from '../shared/moves'
import { showText } from '../shared/tabs'
import type { FromTestPage, Outcome, ProbeResult, TestState } from './messages'

const VIEW = 'skillwright.connectionTest'

/** The page of one template's connection test. It shows only the latest test, from the moment that one starts. */
class TestPanel {
  #state: TestState | undefined
  #running: vscode.CancellationTokenSource | undefined
  #testedDigest: string | undefined
  #comparisons = 0

  constructor(
    private readonly server: Server,
    readonly panel: vscode.WebviewPanel,
    public path: string,
  ) {
    const compare = debounced(() => this.#compareWithTemplate(), FOLLOW_MILLISECONDS)
    const listeners = vscode.Disposable.from(
      compare,
      panel.webview.onDidReceiveMessage((message: FromTestPage) => this.#answer(message)),
      server.onDidChangePackages(({ paths }) => paths.includes(this.path) && compare.trigger()),
      onDidMove((relocate) => (this.path = relocate(this.path))),
    )
    panel.onDidDispose(() => {
      listeners.dispose()
      this.#state = undefined
      this.#running?.cancel()
    })
  }

  get isTesting(): boolean {
    return this.#state !== undefined && this.#state.end === undefined
  }

  async run(
    { name, target, seconds, digest }: JobResult<'planProbe'>,
    probe: (token: vscode.CancellationToken) => Promise<ProbeResult>,
  ): Promise<Outcome> {
    const { token } = (this.#running = new vscode.CancellationTokenSource())
    this.#testedDigest = digest
    this.panel.title = `Test ${name}`
    this.#show({ name, target, seconds, startedAt: Date.now(), isOutdated: false })
    const outcome = await probe(token).then(
      (result): Outcome => ({ kind: 'finished', result }),
      (error: unknown): Outcome =>
        token.isCancellationRequested ? { kind: 'cancelled' } : { kind: 'not-run', message: messageOf(error) },
    )
    if (this.#state) this.#show({ ...this.#state, end: { ...outcome, at: Date.now() } })
    return outcome
  }

  /** It asks the server, which also knows of a change to a closed file, and of one that was undone. */
  async #compareWithTemplate(): Promise<void> {
    const turn = ++this.#comparisons
    const plan = await this.server.runJob('planProbe', { path: this.path }).catch(() => undefined)
    const isOutdated = plan?.digest !== this.#testedDigest
    if (turn === this.#comparisons && this.#state && isOutdated !== this.#state.isOutdated)
      this.#show({ ...this.#state, isOutdated })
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
  readonly #open = new Set<TestPanel>()

  constructor(
    private readonly server: Server,
    private readonly extension: vscode.Uri,
  ) {}

  isTesting(path: string): boolean {
    return this.#find(path)?.isTesting ?? false
  }

  revealIfOpen(path: string): TestPanel | undefined {
    const open = this.#find(path)
    open?.panel.reveal(undefined, true)
    return open
  }

  reveal(path: string): TestPanel {
    return this.revealIfOpen(path) ?? this.#create(path)
  }

  #find(path: string): TestPanel | undefined {
    return [...this.#open].find((page) => page.path === path)
  }

  #create(path: string): TestPanel {
    const viewColumn = vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active
    const options = { retainContextWhenHidden: true, enableFindWidget: true }
    const panel = vscode.window.createWebviewPanel(VIEW, 'Test', { viewColumn, preserveFocus: true }, options)
    const page = new TestPanel(this.server, panel, path)
    this.#open.add(page)
    panel.onDidDispose(() => this.#open.delete(page))
    loadPage(panel.webview, this.extension, { bundle: 'connection-test', title: 'Connection Test' })
    return page
  }
}
