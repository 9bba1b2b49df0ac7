import { randomUUID } from 'node:crypto'
import * as vscode from 'vscode'
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  type LanguageClient,
  type StaticFeature,
  TextDocumentSyncKind,
} from 'vscode-languageclient/node'
import type { Notifications } from '../../server/src/lsp/protocol'
import { PROMPT_SCHEME } from './shared/files'
import { unsavedDocuments } from './shared/saving'
import { reloadVisibleTabs } from './shared/tabs'

type Outdated = Notifications['skillwright/outdated']

/** Sends the server every open file, since any may belong to a package, and tells it which have unsaved edits. */
export function shareDocuments(client: LanguageClient): StaticFeature {
  const syncKind: TextDocumentSyncKind = TextDocumentSyncKind.Incremental
  const registerOptions = { documentSelector: [{ scheme: 'file' }, { scheme: PROMPT_SCHEME }], syncKind }
  let listeners: vscode.Disposable | undefined
  let told: string | undefined

  function tellUnsaved(): void {
    const uris = unsavedDocuments().map(({ uri }) => client.code2ProtocolConverter.asUri(uri))
    if (told !== uris.join()) void client.sendNotification('skillwright/unsaved', { uris })
    told = uris.join()
  }

  return {
    initialize() {
      const registration = { id: randomUUID(), registerOptions }
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration)
      // A change is sent once for each registration that matches, so the narrow one must go.
      const changes = client.getFeature(DidChangeTextDocumentNotification.method)
      changes.clear()
      changes.register(registration)
      client.getFeature(DidSaveTextDocumentNotification.method).register(registration)
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration)

      const { onDidOpenTextDocument, onDidChangeTextDocument, onDidCloseTextDocument } = vscode.workspace
      listeners = vscode.Disposable.from(
        ...[onDidOpenTextDocument, onDidChangeTextDocument, onDidCloseTextDocument].map((event) => event(tellUnsaved)),
        client.onNotification('skillwright/outdated', ({ uris }: Outdated) => void reloadVisibleTabs(uris)),
      )
      told = undefined
      tellUnsaved()
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: 'static' }),
    clear: () => void listeners?.dispose(),
  }
}
