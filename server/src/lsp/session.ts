import {
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  TextDocuments,
} from 'vscode-languageserver/node'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { LiveWorkspace } from '../workspace/live-workspace'
import { pathOfUri, uriOfPath } from './convert'
import { outcomeOf } from './outcome'
import type { Notifications, Requests } from './protocol'

/** What the features of one connection share. */
export class Session {
  readonly documents = new TextDocuments(TextDocument)
  readonly live = new LiveWorkspace()
  readonly workspace = this.live.workspace
  /** Empty until the client has introduced itself. */
  client: ClientCapabilities = {}
  readonly #openUris = new Map<string, string>()

  constructor(readonly connection: Connection) {
    this.documents.onDidChangeContent(({ document }) => {
      const path = pathOfUri(document.uri)
      if (path === undefined) return
      this.#openUris.set(path, document.uri)
      this.live.edit(path, document.getText())
    })
    this.documents.onDidClose(({ document }) => {
      const path = pathOfUri(document.uri)
      if (path === undefined) return
      this.#openUris.delete(path)
      this.live.close(path)
    })
  }

  /** Editors spell one file's URI in several ways, and know an open file only by their own. */
  readonly uriOf = (path: string): string => this.#openUris.get(path) ?? uriOfPath(path)

  documentAt(path: string): TextDocument | undefined {
    const uri = this.#openUris.get(path)
    return uri === undefined ? undefined : this.documents.get(uri)
  }

  buffers(): [string, string][] {
    return [...this.#openUris.keys()].map((path) => [path, this.documentAt(path)?.getText() ?? ''])
  }

  onRequest<Method extends keyof Requests>(
    method: Method,
    handler: (
      params: Requests[Method]['params'],
      token: CancellationToken,
    ) => Requests[Method]['result'] | Promise<Requests[Method]['result']>,
  ): void {
    this.connection.onRequest<unknown, void>(method, handler)
  }

  /** Runs a command's work, and tells the user where it is refused. */
  async attempt(work: () => void): Promise<void> {
    const outcome = await outcomeOf(work)
    if ('refusal' in outcome) void this.connection.window.showErrorMessage(outcome.refusal)
  }

  notify<Method extends keyof Notifications>(method: Method, params: Notifications[Method]): void {
    void this.connection.sendNotification(method, params)
  }
}
