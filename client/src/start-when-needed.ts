import { basename } from 'node:path'
import * as vscode from 'vscode'
import type { Server } from './server'
import { statOrNothing } from './shared/files'

const MARKERS = '**/{[sS][kK][iI][lL][lL].[mM][dD],specialist.json,open-science-connector-*.json}'
const MARKER_NAME =
  /^(skill\.md|specialist\.json|skillwright\.json|release\.config\.json|open-science-connector-.*\.json)$/i
const SKIPPED_FOLDERS = ['.git', '.skillwright', 'node_modules', 'site-packages', 'dist-packages']
const SKIPPED = `**/{${SKIPPED_FOLDERS.join()}}/**`

const PACKAGE_TEXT = /"kind"\s*:\s*"open-science\.connector"|"exported_with_app_version"\s*:/
const CLIENT_CONFIGURATION_TEXT = /"mcpServers"\s*:|^\s*\[mcp_servers\b/m
const MAX_JSON_BYTES = 256 * 1024
const MAX_JSON_FILES = 2000
const NEW_FOLDER_DEPTH = 4

/** Starts the server at the first sign of a package, so that other workspaces do not pay for it. */
export function startWhenNeeded(server: Server): vscode.Disposable {
  const startIf = async (test: () => boolean | Promise<boolean>): Promise<void> => {
    if (!server.isStarted && (await test())) await server.start()
  }
  const onDocument = (document: vscode.TextDocument): void => void startIf(() => isOurDocument(document))
  const search = (): void => void startIf(() => workspaceHoldsPackage(server))
  const watcher = vscode.workspace.createFileSystemWatcher('**/*', false, true, true)
  const listeners = vscode.Disposable.from(
    watcher,
    watcher.onDidCreate((uri) => void startIf(() => bringsPackage(uri))),
    vscode.workspace.onDidOpenTextDocument(onDocument),
    vscode.workspace.onDidChangeTextDocument(({ document }) => void startIf(() => holdsOurText(document))),
    vscode.workspace.onDidChangeWorkspaceFolders(search),
    server.onDidStart(() => void listeners.dispose()),
  )
  vscode.workspace.textDocuments.forEach(onDocument)
  search()
  return listeners
}

async function isOurDocument(document: vscode.TextDocument): Promise<boolean> {
  const { uri } = document
  if (uri.scheme !== 'file') return false
  if (MARKER_NAME.test(basename(uri.path)) || holdsOurText(document)) return true
  return /\.md$/i.test(uri.path) && liesInSkill(uri)
}

function holdsOurText(document: vscode.TextDocument): boolean {
  const { scheme, path } = document.uri
  if (scheme !== 'file' || !/\.(jsonc?|toml)$/i.test(path)) return false
  const text = document.getText(new vscode.Range(new vscode.Position(0, 0), document.positionAt(MAX_JSON_BYTES)))
  return basename(path) === 'mcp.json' || PACKAGE_TEXT.test(text) || CLIENT_CONFIGURATION_TEXT.test(text)
}

async function liesInSkill(file: vscode.Uri): Promise<boolean> {
  const folder = vscode.Uri.joinPath(file, '..')
  if (folder.path === file.path) return false
  return (await statOrNothing(vscode.Uri.joinPath(folder, 'SKILL.md'))) !== undefined || liesInSkill(folder)
}

async function workspaceHoldsPackage(server: Server): Promise<boolean> {
  if (await holdsMarker(MARKERS)) return true
  for (const uri of await vscode.workspace.findFiles('**/*.json', SKIPPED, MAX_JSON_FILES)) {
    if (server.isStarted || (await isPackageJson(uri))) return true
  }
  return false
}

const holdsMarker = async (pattern: vscode.GlobPattern): Promise<boolean> =>
  (await vscode.workspace.findFiles(pattern, SKIPPED, 1)).length > 0

/** A new folder may fire one event for all that it holds, so it is looked into. */
async function bringsPackage(uri: vscode.Uri, depth = NEW_FOLDER_DEPTH): Promise<boolean> {
  if (uri.path.split('/').some((name) => SKIPPED_FOLDERS.includes(name))) return false
  if (MARKER_NAME.test(basename(uri.path))) return true
  if (/\.json$/i.test(uri.path)) return isPackageJson(uri)
  if (depth === 0 || (await statOrNothing(uri))?.type !== vscode.FileType.Directory) return false
  for (const [name] of await vscode.workspace.fs.readDirectory(uri).then(undefined, () => [])) {
    if (await bringsPackage(vscode.Uri.joinPath(uri, name), depth - 1)) return true
  }
  return false
}

async function isPackageJson(uri: vscode.Uri): Promise<boolean> {
  const stat = await statOrNothing(uri)
  if (!stat || stat.size > MAX_JSON_BYTES) return false
  return vscode.workspace.fs.readFile(uri).then(
    (bytes) => PACKAGE_TEXT.test(new TextDecoder().decode(bytes)),
    () => false,
  )
}
