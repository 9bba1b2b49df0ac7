import type { CodeLens } from 'vscode-languageserver/node'
import { isClientText } from '../connector/clients/client-file'
import { baseName } from '../files/paths'
import { isTemplateAt } from '../workspace/discovery'
import { pathOfUri } from './convert'
import type { Feature } from './feature'
import type { Session } from './session'

const TOP = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } }

/** The commands are the VS Code client's, which alone can ask for trust and for secrets. */
export const connectorActions: Feature = {
  capabilities: { codeLensProvider: {} },
  register: (session) =>
    void session.connection.onCodeLens(({ textDocument }) =>
      lensesOf(session, textDocument.uri).filter(({ command }) => command && session.clientRuns(command.command)),
    ),
  codeActions({ documents }, { textDocument: { uri }, context: { only } }) {
    const isWanted = !only || only.includes('refactor')
    if (!isWanted || !isClientText(baseName(pathOfUri(uri) ?? ''), documents.get(uri)?.getText() ?? '')) return []
    const title = 'Import these MCP servers as Connector templates'
    return [{ title, kind: 'refactor', command: { title, command: 'skillwright.importConnectors', arguments: [uri] } }]
  },
}

function lensesOf({ workspace }: Session, uri: string): CodeLens[] {
  const path = pathOfUri(uri)
  if (path === undefined || /\.md$/i.test(path) || !isTemplateAt(path, workspace.searcher())) return []
  return [
    { range: TOP, command: { title: 'Test Connection', command: 'skillwright.testConnection', arguments: [uri] } },
    { range: TOP, command: { title: 'Export…', command: 'skillwright.exportConnector', arguments: [uri] } },
  ]
}
