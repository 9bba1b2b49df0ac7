import * as vscode from 'vscode'
import type { Diagnostic } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal } from '../shared/commands'
import { selectionOf } from '../shared/faults'
import { shownPath, statOrNothing } from '../shared/files'
import { openTab } from '../shared/tabs'
import { sizeText } from '../shared/wording'
import type { TwoVersions } from './messages'

const SCHEME = 'skillwright-archive'

/** The other side of a comparison with a file that only one version has. */
const EMPTY_DOCUMENT = vscode.Uri.from({ scheme: SCHEME, path: '/absent' })

const PICTURE = /\.(png|jpe?g|gif|webp|bmp|ico|avif)$/i

/** Serves the entries of archives as read-only files, so that pictures open as well as texts. */
export function provideArchiveEntries(server: Server): vscode.Disposable {
  async function readFile(uri: vscode.Uri): Promise<Uint8Array> {
    if (uri.authority === '') return new Uint8Array()
    const path = uri.path.replace(/^\/(?=[a-z]:)/, '')
    if (PICTURE.test(path)) return Buffer.from(await server.runJob('readArchivePicture', { path }), 'base64')
    const { text, size, isCut } = await server.runJob('readArchiveEntry', { path })
    if (text === null) return Buffer.from(`This file is not text (${sizeText(size)}).`)
    return Buffer.from(isCut ? `${text}\n\n[Only the start of this file of ${sizeText(size)} is shown.]` : text)
  }
  const refuse = (uri: vscode.Uri): never => {
    throw vscode.FileSystemError.NoPermissions(uri)
  }
  const provider: vscode.FileSystemProvider = {
    readFile,
    stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 }),
    readDirectory: () => [],
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => vscode.Disposable.from(),
    ...{ writeFile: refuse, createDirectory: refuse, delete: refuse, rename: refuse },
  }
  return vscode.workspace.registerFileSystemProvider(SCHEME, provider, { isReadonly: true, isCaseSensitive: true })
}

/** The document for an engine path, on disk or inside an archive. */
async function documentUriOf(path: string): Promise<vscode.Uri> {
  // A folder's name may end in "!" too, so each place is tried.
  for (const { index } of path.matchAll(/!\//g)) {
    const archive = await statOrNothing(vscode.Uri.file(path.slice(0, index)))
    if (!archive || !(archive.type & vscode.FileType.File)) continue
    // With the archive's time in the address, VS Code reads the entry again after the archive is rewritten.
    return vscode.Uri.from({ scheme: SCHEME, authority: `v${archive.mtime}`, path: path.replace(/^(?!\/)/, '/') })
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
  await openTab('vscode.open', uri, { viewColumn, selection: range ? selectionOf(range) : undefined })
}

export async function openSideBySide({ path, before, after, sides }: TwoVersions): Promise<void> {
  const uris = await Promise.all([before, after].map(async (file) => (file ? documentUriOf(file) : EMPTY_DOCUMENT)))
  await openTab('vscode.diff', ...uris, `${path} (${sides})`)
}

/** Where a page opens a file, so that the page stays in sight. */
export const otherColumn = ({ viewColumn }: vscode.WebviewPanel): vscode.ViewColumn =>
  viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One
