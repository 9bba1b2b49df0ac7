import { randomUUID } from 'node:crypto'
import * as vscode from 'vscode'
import {
  CodeActionRequest,
  LanguageClient,
  type Middleware,
  type StaticFeature,
  TransportKind,
} from 'vscode-languageclient/node'
import type { FileAction } from '../../server/src/lsp/protocol'
import { shareDocuments } from './documents'
import { messageOf, plainText, reportingFailure } from './shared/commands'
import { offerToSave } from './shared/saving'

// By pattern, because the language of a SKILL.md depends on the editor's release and settings.
const SERVED_FILES = [{ scheme: 'file', pattern: '**/*.{[mM][dD],markdown,[jJ][sS][oO][nN],jsonc,toml}' }]

/** The server offers a command of the editor's only where the editor says that it has it. */
const COMMANDS = [
  'editor.action.triggerSuggest',
  ...['testConnection', 'exportConnector', 'importConnectors'].map((name) => `skillwright.${name}`),
]

export function createLanguageClient(program: string): LanguageClient {
  const client = new LanguageClient(
    'skillwright',
    'Skillwright',
    { module: program, args: ['lsp'], transport: TransportKind.stdio },
    {
      documentSelector: SERVED_FILES,
      middleware: { executeCommand, provideRenameEdits },
      synchronize: { configurationSection: 'skillwright' },
    },
  )
  client.registerFeature(shareDocuments(client))
  client.registerFeature(offerFixesInEveryFile(client))
  client.registerFeature({
    fillClientCapabilities: (capabilities) => void (capabilities.experimental = { commands: COMMANDS }),
    initialize: () => undefined,
    getState: () => ({ kind: 'static' }),
    clear: () => undefined,
  })
  return client
}

/** A fault may lie in any file of a package, such as a script or `requirements.txt`, and its fixes belong there too. */
const offerFixesInEveryFile = (client: LanguageClient): StaticFeature => ({
  initialize({ codeActionProvider }) {
    if (typeof codeActionProvider !== 'object') return
    const actions = client.getFeature(CodeActionRequest.method)
    // With the narrow registration beside this one, each fix would be listed twice.
    actions.clear()
    actions.register({
      id: randomUUID(),
      registerOptions: { ...codeActionProvider, documentSelector: [{ scheme: 'file' }] },
    })
  },
  fillClientCapabilities: () => undefined,
  getState: () => ({ kind: 'static' }),
  clear: () => undefined,
})

/** Each of the server's commands changes one file on disk. */
const executeCommand: Middleware['executeCommand'] = (command, args, next) =>
  reportingFailure(async () => {
    const { file } = (args[0] ?? {}) as Partial<FileAction>
    if (file !== undefined) await offerToSave([file], 'change')
    return (await next(command, args)) as unknown
  })

/** After an error, VS Code would ask its Markdown or JSON support too, and add "No result." to the reason. */
const provideRenameEdits: Middleware['provideRenameEdits'] = async (document, position, newName, token, next) => {
  try {
    return await next(document, position, newName, token)
  } catch (error) {
    if (!token.isCancellationRequested) void vscode.window.showWarningMessage(plainText(messageOf(error)))
    return new vscode.WorkspaceEdit()
  }
}
