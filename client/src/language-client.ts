import { randomUUID } from 'node:crypto'
import * as vscode from 'vscode'
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  LanguageClient,
  type Middleware,
  type StaticFeature,
  TextDocumentSyncKind,
  TransportKind,
} from 'vscode-languageclient/node'
import type { FileAction } from '../../server/src/lsp/protocol'
import { enginePathOf } from './shared/files'
import { openDocumentAt, reload } from './shared/saving'

// By pattern, because the language of a SKILL.md depends on the editor's release and settings.
const SERVED_FILES = [{ scheme: 'file', pattern: '**/*.{[mM][dD],markdown,[jJ][sS][oO][nN],jsonc,toml}' }]

export function createLanguageClient(program: string): LanguageClient {
  const client: LanguageClient = new LanguageClient(
    'skillwright',
    'Skillwright',
    { module: program, args: ['lsp'], transport: TransportKind.stdio },
    {
      documentSelector: SERVED_FILES,
      middleware: {
        executeCommand,
        workspace: {
          didChangeWatchedFile: (event, next) => releaseHiddenUnder(client, event.uri).then(() => next(event)),
        },
      },
    },
  )
  client.registerFeature(syncEveryFile(client))
  return client
}

/** A server command changes a file on disk, and under unsaved edits that would make the next save fail. */
const executeCommand: Middleware['executeCommand'] = async (command, args, next) => {
  const { file, kind } = (args[0] ?? {}) as Partial<FileAction>
  const document = file === undefined ? undefined : openDocumentAt(vscode.Uri.file(file))
  if (document?.isDirty && !(await document.save())) return undefined
  const result: unknown = await next(command, args)
  // The buffer looks the same, but until it is read again, a save would fail or bring the old encoding back.
  if (document && kind === 'saveAsUtf8') await reload(document)
  return result
}

/** VS Code holds a file for minutes after its tab closes, and does not read it again when its folder is swapped. */
async function releaseHiddenUnder(client: LanguageClient, folder: string): Promise<void> {
  const shown = vscode.window.visibleTextEditors.map(({ document }) => document)
  const paths = vscode.workspace.textDocuments
    .filter(
      (document) => !document.isDirty && !shown.includes(document) && document.uri.toString().startsWith(`${folder}/`),
    )
    .map(({ uri }) => enginePathOf(uri))
  if (paths.length > 0) await client.sendRequest('skillwright/useDisk', { paths })
}

/** Any unsaved file may belong to a package, though we offer completion and the like in few kinds of file. */
function syncEveryFile(client: LanguageClient): StaticFeature {
  const syncKind: TextDocumentSyncKind = TextDocumentSyncKind.Incremental
  const registerOptions = { documentSelector: [{ scheme: 'file' }], syncKind }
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
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: 'static' }),
    clear: () => undefined,
  }
}
