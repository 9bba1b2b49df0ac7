import { basename } from 'node:path'
import * as vscode from 'vscode'
import type { PackageKind, PackageSummary } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal, answerTo } from './commands'
import { enginePathOf, fileBehind, isWithin, shownPath } from './files'

/** What a command is run on: a Uri, a URI string or an item of the Packages view. The palette gives none. */
export type Subject = vscode.Uri | string | { path?: string } | undefined

export const KIND_LABELS: Record<PackageKind, string> = {
  skill: 'Skill',
  specialist: 'Specialist',
  connector: 'Connector template',
}

export const nameOf = ({ name, path }: Pick<PackageSummary, 'name' | 'path'>): string => name || basename(path)

export function uriOf(subject: Subject): vscode.Uri | undefined {
  if (subject instanceof vscode.Uri) return fileBehind(subject) ?? subject
  if (typeof subject === 'string') return vscode.Uri.parse(subject)
  return subject?.path === undefined ? undefined : vscode.Uri.file(subject.path)
}

/** For a command in the title bar of the Packages view, to which VS Code passes whichever row was last clicked. */
export const unlessRow = (subject: Subject): Subject =>
  subject instanceof vscode.Uri || typeof subject === 'string' ? subject : undefined

/** The file in the active tab, be it a text, a prompt or an archive. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input
  const uri = input instanceof vscode.TabInputCustom ? input.uri : vscode.window.activeTextEditor?.document.uri
  return uri && fileBehind(uri)
}

/** The package of one of these kinds that holds the subject or else the active file. Failing both, the user picks. */
export async function resolvePackage(
  server: Server,
  subject: Subject,
  kinds: readonly PackageKind[],
): Promise<PackageSummary> {
  const given = uriOf(subject)
  const file = given ?? activeFile()
  const holder = file && (await packageHolding(server, file, kinds))
  if (holder) return holder

  const wanted = kinds.map((kind) => KIND_LABELS[kind]).join(' or ')
  const candidates = (await server.request('skillwright/packages', null)).filter(
    ({ kind, path }) => kinds.includes(kind) && (!given || isWithin(enginePathOf(given), path)),
  )
  const [first, second] = candidates
  if (!first) throw new Refusal(`There is no ${wanted} in ${given ? shownPath(given) : 'this workspace'}.`)
  if (!second) return first
  const items = candidates.map((summary) => ({ label: nameOf(summary), description: shownPath(summary.path), summary }))
  const options = { placeHolder: `Choose a ${wanted}`, matchOnDescription: true }
  return (await answerTo(vscode.window.showQuickPick(items, options))).summary
}

async function packageHolding(
  server: Server,
  file: vscode.Uri,
  kinds: readonly PackageKind[],
): Promise<PackageSummary | undefined> {
  const found = await server.request('skillwright/packageAt', { path: file.fsPath })
  if (!found || kinds.includes(found.kind)) return found ?? undefined
  return found.owner === undefined ? undefined : packageHolding(server, vscode.Uri.file(found.owner), kinds)
}

/** The workspace folder that holds the subject or the active file, the only one, or the one that the user picks. */
export async function resolveWorkspaceFolder(subject?: Subject): Promise<vscode.Uri> {
  const file = uriOf(subject) ?? activeFile()
  const [first, second] = vscode.workspace.workspaceFolders ?? []
  if (!first) throw new Refusal('Open a folder first.')
  const holder = file && vscode.workspace.getWorkspaceFolder(file)
  return (holder ?? (second ? await answerTo(vscode.window.showWorkspaceFolderPick()) : first)).uri
}
