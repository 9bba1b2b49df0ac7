import * as vscode from 'vscode'
import type { Server } from '../server'
import { answerTo, registerCommand } from '../shared/commands'
import { isArchive, shownPath } from '../shared/files'
import { type Subject, activeFile, nameOf, resolveWorkspaceFolder, unlessRow, uriOf } from '../shared/subjects'
import { pickOtherVersion, showComparison } from './compare'
import { provideArchiveEntries } from './open-file'
import { Pages } from './pages'
import type { PageView } from './panel'

const ARCHIVE_FILTER = { 'Skills, bundles and Specialists': ['zip', 'skill'] }

export function registerPreview(context: vscode.ExtensionContext, server: Server): void {
  const pages = new Pages(server, context.extensionUri)
  context.subscriptions.push(pages.register(), provideArchiveEntries(server))
  registerCommand(context, 'preview', async (subject: Subject, options?: Pick<PageView, 'selection' | 'targets'>) => {
    const { selection, targets } = options ?? {}
    const folder = selection && uriOf(subject)
    await pages.show(folder ?? (await sourceOf(server, subject)), { selection, targets })
  })
  registerCommand(context, 'inspect', async (subject: Subject) =>
    pages.show(await sourceOf(server, subject, 'inspect')),
  )
  // With two things selected, the Explorer passes both.
  registerCommand(context, 'compare', async (subject: Subject, selected?: vscode.Uri[]) => {
    const after = await sourceOf(server, subject, 'compare')
    const other = selected?.length === 2 ? selected.find(({ fsPath }) => fsPath !== uriOf(subject)?.fsPath) : undefined
    showComparison(server, context.extensionUri, [other ?? (await pickOtherVersion(server, after)), after])
  })
  registerCommand(context, 'import', async (subject: Subject) => {
    const given = uriOf(unlessRow(subject)) ?? [activeFile() ?? []].flat().find(isArchive)
    const archive = given ?? (await pickArchive('Import'))
    await pages.show(archive, { library: await resolveWorkspaceFolder(archive) })
  })
}

/** An archive, a package's folder, or a folder whose Skills would make a bundle. */
async function sourceOf(server: Server, subject: Subject, verb = 'preview'): Promise<vscode.Uri> {
  const given = uriOf(subject)
  const file = given ?? activeFile()
  if (file && isArchive(file)) return file
  const holder = file && (await server.request('skillwright/packageAt', { path: file.fsPath }))
  if (holder && holder.kind !== 'connector') return vscode.Uri.file(holder.path)
  if (given && !holder) return given

  const packages = (await server.request('skillwright/packages', null)).filter(({ kind }) => kind !== 'connector')
  const items = packages.map((each) => ({ label: nameOf(each), description: shownPath(each.path), path: each.path }))
  const archive = { label: '$(file-zip) An archive…', alwaysShow: true, path: undefined }
  const options = { placeHolder: `Choose what to ${verb}`, matchOnDescription: true }
  const { path } =
    items.length > 0 ? await answerTo(vscode.window.showQuickPick([...items, archive], options)) : archive
  return path === undefined ? pickArchive('Choose') : vscode.Uri.file(path)
}

const pickArchive = (openLabel: string): Promise<vscode.Uri> =>
  answerTo(vscode.window.showOpenDialog({ openLabel, filters: ARCHIVE_FILTER }).then((picked) => picked?.[0]))
