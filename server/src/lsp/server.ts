import {
  Message,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
  createConnection,
} from 'vscode-languageserver/node'
import { version } from '../../../package.json'
import { messageOf } from '../core/errors'
import { AUTHORING_FEATURES } from './authoring'
import { registerCodeActions } from './code-actions'
import { connectorActions } from './connector-actions'
import { pathOfUri } from './convert'
import { DiagnosticPublisher } from './diagnostics'
import type { Feature } from './feature'
import { fixAll } from './fix-all'
import { registerJobs } from './job-runner'
import { checkAgain, packages } from './packages'
import { quickFixes } from './quick-fixes'
import { Session } from './session'
import { settingsActions } from './settings-actions'
import { mentionUnfinishedChanges } from './unfinished-changes'

const FEATURES: Feature[] = [quickFixes, fixAll, settingsActions, packages, connectorActions, ...AUTHORING_FEATURES]

export function startServer(): void {
  const connection = createConnection(process.stdin, process.stdout, {
    messageStrategy: {
      handleMessage(message, next) {
        // Every answer is about the latest text.
        if (Message.isRequest(message)) session.live.checkEdits()
        return next(message)
      },
    },
  })
  const session: Session = new Session(connection)
  const commands = registerCodeActions(session, FEATURES)
  let roots: string[] = []

  connection.onInitialize((params) => {
    session.client = params.capabilities
    session.clientName = params.clientInfo?.name
    roots = rootsOf(params)
    return { serverInfo: { name: 'Skillwright', version }, capabilities: capabilities(commands) }
  })
  connection.onInitialized(() => {
    session.live.setRoots(roots)
    followFiles(session)
    mentionUnfinishedChanges(session, roots)
  })
  session.onNotification('skillwright/unsaved', ({ uris }) => session.documents.setUnsaved(uris))
  session.onNotification('skillwright/rescan', () => session.live.rescan())

  publishResults(session)
  registerJobs(session)
  for (const feature of FEATURES) feature.register?.(session)
  session.documents.listen(connection)
  connection.listen()
}

const pathsOf = (folders: { uri: string }[]): string[] => folders.flatMap(({ uri }) => pathOfUri(uri) ?? [])

const rootsOf = ({ workspaceFolders, rootUri }: InitializeParams): string[] =>
  pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []))

function capabilities(commands: string[]): ServerCapabilities {
  const offered = FEATURES.reduce<ServerCapabilities>((all, feature) => ({ ...all, ...feature.capabilities }), {})
  return {
    ...offered,
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    executeCommandProvider: { commands },
    workspace: { ...offered.workspace, workspaceFolders: { supported: true, changeNotifications: true } },
  }
}

function followFiles(session: Session): void {
  const { connection, documents, live, client } = session
  const changed = (...files: { uri: string }[]): void => pathsOf(files).forEach((path) => live.fileChanged(path))
  // Renaming a folder fires no event for the files in it, so everything is watched.
  if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
    void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
  }
  // Some systems report each Git command as a change to its folder, which matters only when it comes or goes.
  connection.onDidChangeWatchedFiles(({ changes }) =>
    changed(...changes.filter(({ uri, type }) => type !== FileChangeType.Changed || !uri.endsWith('/.git'))),
  )
  documents.onDidSave(({ document }) => changed(document))
  if (client.workspace?.workspaceFolders) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      live.setRoots([...live.roots.filter((root) => !pathsOf(removed).includes(root)), ...pathsOf(added)])
      mentionUnfinishedChanges(session, pathsOf(added))
    })
  }
}

function publishResults(session: Session): void {
  const publisher = new DiagnosticPublisher(session)
  session.onRequest('skillwright/checkWorkspace', async () => ({
    ...(await checkAgain(session)),
    hiddenHints: publisher.hiddenHints(),
  }))
  session.connection.onDidChangeConfiguration(
    ({ settings }: { settings?: { skillwright?: { showAllHints?: unknown } } | null }) =>
      publisher.showAllHints(settings?.skillwright?.showAllHints === true),
  )
  const changed = new Set<string>()
  session.live.onResult = (path) => {
    changed.add(path)
    publisher.publishPackage(path)
  }
  session.live.onSettled = () => {
    publisher.publishGeneral()
    if (changed.size > 0) session.notify('skillwright/packagesChanged', { paths: [...changed] })
    changed.clear()
  }
  session.live.onSearched = (isCovered) => {
    const uris = session.documents.outdatedAmong(isCovered)
    if (uris.length > 0) session.notify('skillwright/outdated', { uris })
  }
  session.documents.onPromptChanged = (path) => session.notify('skillwright/packagesChanged', { paths: [path] })
  session.live.onFailure = (error) =>
    void session.connection.window.showErrorMessage(
      `Skillwright could not finish checking the workspace: ${messageOf(error)}`,
    )
}
