import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { answerTo } from '../shared/commands'
import { enginePathOf, shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { type Subject, activeFile, resolveWorkspaceFolder, uriOf } from '../shared/subjects'
import type { Reports } from './reports'

type Imported = JobResult<'importConnectors'>[number]

const CLIENT_FILES =
  '**/{.mcp.json,mcp.json,mcp-*.json,claude_desktop_config.json,.codex/config.toml,.gemini/settings.json}'
const MAX_OFFERED = 50

export async function importConnectors(server: Server, reports: Reports, subject: Subject): Promise<void> {
  const file = uriOf(subject) ?? (await chooseClientFile())
  const request = { file: file.fsPath, into: (await resolveWorkspaceFolder(file)).fsPath }
  await offerToSave([enginePathOf(file)])
  let servers = await server.runJob('importConnectors', request, { title: 'Importing MCP servers' })

  const taken = servers.filter(({ outcome }) => outcome === 'exists').map((each) => each.file ?? '')
  if (taken.length > 0 && (await wantsToReplace(taken.map(shownPath)))) {
    await offerToSave(taken, 'change')
    const again = await server.runJob('importConnectors', { ...request, overwrite: true })
    servers = again.map((each, index) => (each.outcome === 'unchanged' ? (servers[index] ?? each) : each))
  }

  const imported = servers.filter(({ reason }) => reason === undefined)
  const summary = `Imported ${imported.length} of ${servers.length} MCP servers. No secret's value was copied.`
  if (imported[0]?.file) await vscode.window.showTextDocument(vscode.Uri.file(imported[0].file))
  if (servers.some(({ reason, backup, notes }) => reason || backup || notes.length > 0)) {
    await reports.show('Imported servers', [summary, ...servers.map(describe)].join('\n\n'))
  } else void vscode.window.showInformationMessage(summary)
}

async function wantsToReplace(files: string[]): Promise<boolean> {
  const question = 'Replace the templates that have these names already?'
  return (
    (await vscode.window.showWarningMessage(question, { modal: true, detail: files.join('\n') }, 'Replace')) !==
    undefined
  )
}

function describe({ server, outcome, file = '', backup, reason, notes }: Imported): string {
  const lines =
    reason === undefined
      ? [
          `${outcome} ${shownPath(file)}`,
          ...(backup ? [`The earlier one is now ${shownPath(backup)}`] : []),
          ...notes.map(({ message }) => message),
        ]
      : ['not imported', reason]
  return `${JSON.stringify(server)}: ${lines.join('\n  ')}`
}

async function chooseClientFile(): Promise<vscode.Uri> {
  const active = activeFile()
  const isOpen =
    active && /"mcpServers"|"servers"|mcp_servers/.test(vscode.window.activeTextEditor?.document.getText() ?? '')
  if (isOpen && /\.(jsonc?|toml)$/i.test(active.path)) return active
  const found = await vscode.workspace.findFiles(CLIENT_FILES, '**/node_modules/**', MAX_OFFERED)
  const items = [...found.map((uri) => ({ label: shownPath(uri), uri })), { label: 'Browse…', uri: undefined }]
  const placeHolder = "Import the servers of which client's file?"
  const picked =
    found.length > 0 ? (await answerTo(vscode.window.showQuickPick(items, { placeHolder }))).uri : undefined
  const options = { openLabel: 'Import', filters: { 'MCP configuration': ['json', 'jsonc', 'toml'] } }
  return picked ?? answerTo(vscode.window.showOpenDialog(options).then((uris) => uris?.[0]))
}
