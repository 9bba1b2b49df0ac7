import * as vscode from 'vscode'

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
