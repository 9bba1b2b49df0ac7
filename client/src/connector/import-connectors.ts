import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { answerTo } from '../shared/commands'
import { enginePathOf, shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { type Subject, activeFile, resolveWorkspaceFolder, uriOf } from '../shared/subjects'
import { showText } from '../shared/tabs'
import { counted, someOf } from '../shared/wording'
import type { Reports } from './reports'

type Imported = JobResult<'importConnectors'>['servers'][number]

const CLIENT_FILES =
  '**/{.mcp.json,mcp.json,mcp-*.json,claude_desktop_config.json,.codex/config.toml,.gemini/settings.json}'
const MAX_OFFERED = 50
const MAX_REASONS = 3

export async function importConnectors(server: Server, reports: Reports, subject: Subject): Promise<void> {
  const file = uriOf(subject) ?? (await chooseClientFile())
  const request = { file: file.fsPath, into: (await resolveWorkspaceFolder(file)).fsPath }
  await offerToSave([enginePathOf(file)])
  const first = await server.runJob('importConnectors', request, { title: 'Importing MCP servers' })
  let { servers } = first
  /** A second run calls the first run's templates "unchanged", so their first outcomes are kept for the report. */
  async function runAgain(options: { overwrite: true } | { drafts: true }): Promise<void> {
    const again = await server.runJob('importConnectors', { ...request, ...options })
    servers = again.servers.map((each, index) => (each.outcome === 'unchanged' ? (servers[index] ?? each) : each))
  }

  const taken = servers.filter(({ outcome }) => outcome === 'exists').map((each) => each.file ?? '')
  if (taken.length > 0 && (await wantsToReplace(taken.map(shownPath)))) {
    await offerToSave(taken, 'change')
    await runAgain({ overwrite: true })
  }
  const mendable = servers.filter(({ canBeDraft }) => canBeDraft)
  if (mendable.length > 0 && (await wantsDrafts(mendable))) await runAgain({ drafts: true })

  const imported = servers.filter(({ reason }) => reason === undefined)
  const opened = servers.find(({ draft }) => draft)?.draft ?? imported[0]?.file
  const summary =
    `Imported ${imported.length} of ${counted(servers.length, 'MCP server')}. ${opened ? first.caution : ''}`.trim()
  if (opened) await showText(vscode.Uri.file(opened))
  if (servers.some(({ reason, backup, notes }) => reason || backup || notes.length > 0)) {
    await reports.show('Imported servers', [summary, ...servers.map(describe)].join('\n\n'))
  } else void vscode.window.showInformationMessage(summary)
}

async function wantsDrafts(servers: Imported[]): Promise<boolean> {
  const [these, action] =
    servers.length === 1 ? ['it as a draft', 'Open as Draft'] : ['them as drafts', 'Open as Drafts']
  const question = `Open-Science would refuse ${someOf(servers.map(({ name }) => name))}. Open ${these} to mend?`
  const reasons = servers.slice(0, MAX_REASONS).map(({ name, reason }) => `${name}: ${reason}`)
  const detail = [
    ...reasons,
    'A draft is saved in the connectors folder, without its secrets. The other servers are imported either way.',
  ].join('\n\n')
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, action)) !== undefined
}

async function wantsToReplace(files: string[]): Promise<boolean> {
  const question = 'Replace the templates that have these names already?'
  return (
    (await vscode.window.showWarningMessage(
      question,
      { modal: true, detail: `${files.join('\n')}\n\nThe other servers are imported either way.` },
      'Replace',
    )) !== undefined
  )
}

function describe({ server, outcome, file = '', backup, reason, draft, notes }: Imported): string {
  const heading = reason === undefined ? `${outcome} ${shownPath(file)}` : 'not imported'
  const lines = [
    reason,
    backup && `The earlier one is now ${shownPath(backup)}`,
    draft && `A draft to mend is in ${shownPath(draft)}`,
    ...(reason === undefined || draft ? notes.map(({ message }) => message) : []),
  ]
  const items = lines.flatMap((line) => (line ? `- ${line}` : []))
  return [`${JSON.stringify(server)}: ${heading}`, ...items].join('\n')
}

async function chooseClientFile(): Promise<vscode.Uri> {
  const active = activeFile()
  const isOpen =
    active &&
    /"mcpServers"|[".]servers"|(mcp|context)_servers/.test(vscode.window.activeTextEditor?.document.getText() ?? '')
  if (active && (isOpen ? /\.(jsonc?|toml|code-workspace)$/i : /\/\.?mcp\.json$/i).test(active.path)) return active
  const found = await vscode.workspace.findFiles(CLIENT_FILES, '**/node_modules/**', MAX_OFFERED)
  const items = [...found.map((uri) => ({ label: shownPath(uri), uri })), { label: 'Browse…', uri: undefined }]
  const placeHolder = "Import the servers of which client's file?"
  const picked =
    found.length > 0 ? (await answerTo(vscode.window.showQuickPick(items, { placeHolder }))).uri : undefined
  const options = { openLabel: 'Import', filters: { 'MCP configuration': ['json', 'jsonc', 'toml', 'code-workspace'] } }
  return picked ?? answerTo(vscode.window.showOpenDialog(options).then((uris) => uris?.[0]))
}
