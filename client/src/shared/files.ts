import * as vscode from 'vscode'
import type { PromptScheme } from '../../../server/src/lsp/protocol'

export const PROMPT_SCHEME: PromptScheme = 'skillwright-prompt'

/** The file that a document is saved in. For a prompt tab, that is its `specialist.json`. */
export function fileBehind(uri: vscode.Uri): vscode.Uri | undefined {
  if (uri.scheme === PROMPT_SCHEME) return vscode.Uri.joinPath(uri.with({ scheme: 'file' }), '../specialist.json')
  return uri.scheme === 'file' ? uri : undefined
}

export const statOrNothing = (uri: vscode.Uri): Thenable<vscode.FileStat | undefined> =>
  vscode.workspace.fs.stat(uri).then(undefined, () => undefined)

/** The server's spelling of a path: with `/`, and a lower-case drive letter. */
export const enginePathOf = (uri: vscode.Uri): string =>
  process.platform === 'win32' ? uri.fsPath.replaceAll('\\', '/') : uri.fsPath

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`)

/** A path as the user knows it from the Explorer. */
export const shownPath = (path: string | vscode.Uri): string =>
  vscode.workspace.asRelativePath(typeof path === 'string' ? vscode.Uri.file(path) : path)

export const isArchive = (uri: vscode.Uri): boolean => /\.(zip|skill)$/i.test(uri.path)
