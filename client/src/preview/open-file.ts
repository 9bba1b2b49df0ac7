import * as vscode from 'vscode'
import type { Diagnostic } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal } from '../shared/commands'
import { shownPath, statOrNothing } from '../shared/files'
import { sizeText } from '../shared/wording'

const SCHEME = 'skillwright-archive'

/** The other side of a comparison with a file that only one version has. */
export const EMPTY_DOCUMENT = vscode.Uri.from({ scheme: SCHEME, path: '/absent' })

/** Serves the entries of archives as read-only documents. */
export const provideArchiveEntries = (server: Server): vscode.Disposable =>
  vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri, token) {
      if (uri.query === '') return ''
      const { text, size, isCut } = await server.runJob('readArchiveEntry', { path: uri.query }, { token })
      if (text === null) return `This file is not text (${sizeText(size)}).`
      return isCut ? `${text}\n\n[Only the start of this file of ${sizeText(size)} is shown.]` : text
    },
  })

/** The document for an engine path, on disk or inside an archive. */
export async function documentUriOf(path: string): Promise<vscode.Uri> {
  // A folder's name may end in "!" too, so each place is tried.
  for (const { index } of path.matchAll(/!\//g)) {
    const archive = await statOrNothing(vscode.Uri.file(path.slice(0, index)))
    if (!archive || !(archive.type & vscode.FileType.File)) continue
    // The time makes an entry of a rewritten archive a new document.
    const shown = `/${shownPath(path).replace(/^\/+/, '')}`
    return vscode.Uri.from({ scheme: SCHEME, path: shown, query: path, fragment: String(archive.mtime) })
  }
  return vscode.Uri.file(path)
}

export async function openFile(path: string, range: Diagnostic['range'], viewColumn: vscode.ViewColumn): Promise<void> {
  const uri = await documentUriOf(path)
  if (uri.scheme === 'file') {
    const stat = await statOrNothing(uri)
    if (!stat) throw new Refusal(`${shownPath(uri)} is not there any more.`)
    if (stat.type & vscode.FileType.Directory) return vscode.commands.executeCommand('revealInExplorer', uri)
  }
  const selection =
    range && new vscode.Range(range.start.line - 1, range.start.column - 1, range.end.line - 1, range.end.column - 1)
  await vscode.commands.executeCommand('vscode.open', uri, { viewColumn, selection: selection ?? undefined })
}
