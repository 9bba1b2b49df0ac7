import type { CancellationToken, ClientCapabilities, Connection, MessageActionItem } from 'vscode-languageserver/node'
import { LiveWorkspace } from '../workspace/live-workspace'
import { uriOfPath } from './convert'
import { OpenDocuments } from './open-documents'
import { outcomeOf } from './outcome'
import type { ClientNotifications, Notifications, Requests } from './protocol'

/** What the features of one connection share. */
export class Session {
  readonly live = new LiveWorkspace()
  readonly workspace = this.live.workspace
  readonly documents = new OpenDocuments(this.live)
  /** Empty until the client has introduced itself. */
  client: ClientCapabilities = {}
  clientName: string | undefined

  constructor(readonly connection: Connection) {}

  /** Editors spell one file's URI in several ways, and know an open file only by their own. */
  readonly uriOf = (path: string): string => this.documents.at(path)?.uri ?? uriOfPath(path)

  /** Whether the editor implements a command. It lists those in its capabilities, under `experimental.commands`. */
  clientRuns(command: string): boolean {
    const { commands } = (this.client.experimental ?? {}) as { commands?: unknown }
    return Array.isArray(commands) && commands.includes(command)
  }

  onNotification<Method extends keyof ClientNotifications>(
    method: Method,
    handler: (params: ClientNotifications[Method]) => void,
  ): void {
    this.connection.onNotification(method, handler)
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

  /** Resolves to the button that was pressed. An editor may turn `[text](address)` in a file's name into a link. */
  warn(message: string, ...buttons: MessageActionItem[]): Promise<MessageActionItem | undefined> {
    return this.connection.window.showWarningMessage(message.replaceAll('](', '] ('), ...buttons)
  }

  notify<Method extends keyof Notifications>(method: Method, params: Notifications[Method]): void {
    void this.connection.sendNotification(method, params)
  }
}
