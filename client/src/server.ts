import * as vscode from 'vscode'
import type { LanguageClient } from 'vscode-languageclient/node'
import type {
  ClientNotifications,
  JobName,
  JobOutcome,
  JobParams,
  JobResult,
  Notifications,
  Requests,
} from '../../server/src/lsp/protocol'
import { Refusal } from './shared/commands'

export interface JobDisplay {
  /** Shown with the progress and a Cancel button. A job with no title runs unseen. */
  title?: string
  token?: vscode.CancellationToken
}

/** The language server. It starts on first use. */
export class Server {
  readonly #started = new vscode.EventEmitter<void>()
  readonly #packagesChanged = new vscode.EventEmitter<Notifications['skillwright/packagesChanged']>()
  readonly #progressed = new vscode.EventEmitter<Notifications['skillwright/jobProgress']>()
  #client: Promise<LanguageClient> | undefined
  #lastJobId = 0

  readonly onDidStart = this.#started.event
  readonly onDidChangePackages = this.#packagesChanged.event

  constructor(private readonly program: string) {}

  get isStarted(): boolean {
    return this.#client !== undefined
  }

  start(): Promise<LanguageClient> {
    return (this.#client ??= this.#launch().catch((error: unknown) => {
      this.#client = undefined
      throw error
    }))
  }

  async stop(): Promise<void> {
    await (await this.#client)?.stop()
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method]['result']> {
    const client = await this.start()
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params)
  }

  /** Has the server read the disk again, in the background. */
  async rescan(): Promise<void> {
    await (await this.start()).sendNotification('skillwright/rescan' satisfies keyof ClientNotifications, null)
  }

  /** Throws a `Refusal` or a `CancellationError`, both of which `registerCommand` deals with. */
  async runJob<Name extends JobName>(
    name: Name,
    params: JobParams<Name>,
    { title, token }: JobDisplay = {},
  ): Promise<JobResult<Name>> {
    const job = { id: ++this.#lastJobId, name, params }
    const outcome = await (title === undefined
      ? this.request('skillwright/job', job, token)
      : this.#runWithProgress(job, title, token))
    return resultOf(outcome as JobOutcome<JobResult<Name>>)
  }

  #runWithProgress(
    job: Requests['skillwright/job']['params'],
    title: string,
    token: vscode.CancellationToken | undefined,
  ): Thenable<JobOutcome> {
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true }
    return vscode.window.withProgress(options, async (progress, button) => {
      const source = new vscode.CancellationTokenSource()
      let shown = 0
      const listeners = vscode.Disposable.from(
        ...[button, token ?? button].map((each) => each.onCancellationRequested(() => source.cancel())),
        this.#progressed.event(({ id, label, done, total }) => {
          if (id !== job.id) return
          // The bar cannot go back, and a job's later stage counts from nothing again.
          const percent = Math.max(shown, total > 0 ? (100 * done) / total : 0)
          progress.report({ message: label, increment: percent - shown })
          shown = percent
        }),
        source,
      )
      try {
        const outcome = await this.request('skillwright/job', job, source.token)
        // A write that beat the Cancel button must be told of, but a plan that did must lead to no write.
        return source.token.isCancellationRequested && job.name.startsWith('plan') ? { cancelled: true } : outcome
      } finally {
        listeners.dispose()
      }
    })
  }

  async #launch(): Promise<LanguageClient> {
    const client = (await import('./language-client')).createLanguageClient(this.program)
    client.onNotification('skillwright/packagesChanged', this.#packagesChanged.fire.bind(this.#packagesChanged))
    client.onNotification('skillwright/jobProgress', this.#progressed.fire.bind(this.#progressed))
    await client.start()
    this.#started.fire()
    return client
  }
}

export function resultOf<Result>(outcome: JobOutcome<Result>): Result {
  if ('refusal' in outcome) throw new Refusal(outcome.refusal)
  if ('cancelled' in outcome) throw new vscode.CancellationError()
  return outcome.result
}
