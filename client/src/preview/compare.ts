import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { answerTo, messageOf, reportingFailure } from '../shared/commands'
import { FOLLOW_MILLISECONDS, debounced } from '../shared/debounce'
import { enginePathOf, isArchive, isWithin, shownPath } from '../shared/files'
import { onDidMove } from '../shared/moves'
import { nameOf } from '../shared/subjects'
import { lastSegment } from '../shared/wording'
import { outputFolderFor } from '../shipping/output'
import type { FromPage, PageState } from './messages'
import { openDraft } from './open-draft'
import { openFile, openSideBySide, otherColumn } from './open-file'
import { loadPage } from './page-html'

const MAX_ARCHIVES_OFFERED = 200

/** Asks for the earlier version to compare `source` with. */
export async function pickOtherVersion(server: Server, source: vscode.Uri): Promise<vscode.Uri> {
  const archives = await vscode.workspace.findFiles('**/*.{zip,skill}', undefined, MAX_ARCHIVES_OFFERED)
  archives.sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }))
  const packages = (await server.request('skillwright/packages', null)).filter(({ kind }) => kind !== 'connector')
  const here = [
    ...archives.map((uri) => ({ label: `$(file-zip) ${lastSegment(uri.path)}`, uri })),
    ...packages.map((each) => ({ label: `$(folder) ${nameOf(each)}`, uri: vscode.Uri.file(each.path) })),
  ].flatMap((item) => (item.uri.fsPath === source.fsPath ? [] : { ...item, description: shownPath(item.uri) }))
  const elsewhere = ['Another archive…', 'Another folder…'].map((label, index) => ({
    label,
    alwaysShow: true,
    isFolder: index === 1,
  }))
  const placeHolder = `Choose the earlier version to compare ${lastSegment(source.path)} with`
  const picked = await answerTo(
    vscode.window.showQuickPick([...here, ...elsewhere], { placeHolder, matchOnDescription: true }),
  )
  if ('uri' in picked) return picked.uri
  const options = { openLabel: 'Compare', canSelectFolders: picked.isFolder, canSelectFiles: !picked.isFolder }
  return answerTo(vscode.window.showOpenDialog(options).then((uris) => uris?.[0]))
}

/** Opens a page with what differs between two folders or archives. */
export function showComparison(
  server: Server,
  extension: vscode.Uri,
  sides: [before: vscode.Uri, after: vscode.Uri],
): void {
  let [before, after] = sides
  let loading: vscode.CancellationTokenSource | undefined
  const options = { retainContextWhenHidden: true, enableFindWidget: true }
  const name = (): string => `Compare ${lastSegment((isArchive(after) ? before : after).path)}`
  const panel = vscode.window.createWebviewPanel('skillwright.comparison', name(), vscode.ViewColumn.Active, options)

  const compare = (token?: vscode.CancellationToken): Promise<JobResult<'compare'>> =>
    server.runJob('compare', { before: before.fsPath, after: after.fsPath }, { token })

  async function load(): Promise<void> {
    loading?.cancel()
    const { token } = (loading = new vscode.CancellationTokenSource())
    const content = await compare(token).then(
      (comparison) => ({ comparison }),
      (error: unknown) => ({ failure: messageOf(error) }),
    )
    if (token.isCancellationRequested) return
    panel.title = name()
    const names = [before, after].map(({ path }) => lastSegment(path))
    const title = (names[0] === names[1] ? [before, after].map(shownPath) : names).join(' → ')
    await panel.webview.postMessage({ title, content } satisfies PageState)
  }

  async function answer(message: FromPage): Promise<unknown> {
    if (message.type === 'open') return openFile(message.file, message.range, otherColumn(panel))
    if (message.type === 'compare') return openSideBySide(message)
    if (message.type === 'releaseNotes') {
      // The page may not have caught up with the last edit yet.
      const { notes } = await compare()
      const folder = vscode.Uri.file(outputFolderFor(after.fsPath))
      return openDraft(notes, vscode.Uri.joinPath(folder, 'release-notes.md'), otherColumn(panel))
    }
    if (message.type === 'swap') [before, after] = [after, before]
    return load()
  }

  const reload = debounced(() => panel.visible && reportingFailure(load), FOLLOW_MILLISECONDS)
  const isCompared = (path: string): boolean =>
    [before, after].map(enginePathOf).some((side) => isWithin(side, path) || isWithin(path, side))
  const listeners = vscode.Disposable.from(
    reload,
    panel.webview.onDidReceiveMessage((message: FromPage) => reportingFailure(() => answer(message))),
    // Files may have been edited while the page lay behind another tab.
    panel.onDidChangeViewState(reload.trigger),
    server.onDidChangePackages(({ paths }) => paths.some(isCompared) && reload.trigger()),
    onDidMove((relocate) => {
      before = vscode.Uri.file(relocate(enginePathOf(before)))
      after = vscode.Uri.file(relocate(enginePathOf(after)))
      reload.trigger()
    }),
  )
  panel.onDidDispose(() => {
    listeners.dispose()
    loading?.cancel()
  })
  loadPage(panel.webview, extension, { bundle: 'preview', title: 'Comparison' })
}
