import * as vscode from 'vscode'
import { Refusal, answerTo } from './commands'
import { enginePathOf, isWithin, shownPath, statOrNothing } from './files'

const MAX_LISTED_FILES = 10

export const openDocumentAt = (uri: vscode.Uri): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString())

export const unsavedFiles = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file')

const liesUnder = (paths: readonly string[], { uri }: vscode.TextDocument): boolean =>
  uri.scheme === 'file' && paths.some((path) => isWithin(path, enginePathOf(uri)))

export const unsavedUnder = (paths: readonly string[]): vscode.TextDocument[] =>
  unsavedFiles().filter((document) => liesUnder(paths, document))

export async function saveAll(documents: readonly vscode.TextDocument[]): Promise<void> {
  for (const document of documents) {
    if (document.isDirty && !(await document.save())) throw new Refusal(`${shownPath(document.uri)} was not saved.`)
  }
}

/** Reads a file from the disk again, unless it has edits. VS Code can do that only for the active editor. */
export async function reload(document: vscode.TextDocument, viewColumn?: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(document, viewColumn)
  if (!document.isDirty) await vscode.commands.executeCommand('workbench.action.files.revert')
}

/** When a whole folder is swapped, VS Code goes on showing the old text of its files. */
export async function reloadVisibleUnder(paths: readonly string[]): Promise<void> {
  for (const { document, viewColumn } of vscode.window.visibleTextEditors) {
    const isConcerned = liesUnder(paths, document) && viewColumn !== undefined
    if (isConcerned && (await statOrNothing(document.uri))) await reload(document, viewColumn)
  }
}

/** Asks about unsaved files at or under these engine paths, before an action that reads the disk. */
export async function offerToSave(paths: readonly string[]): Promise<void> {
  const unsaved = unsavedUnder(paths)
  if (unsaved.length === 0) return
  const names = unsaved.slice(0, MAX_LISTED_FILES).map(({ uri }) => shownPath(uri))
  const detail = [...names, ...(unsaved.length > names.length ? ['…'] : [])].join('\n')
  const [save, goOn] = ['Save', "Don't Save"]
  const question = `Save your changes first? Skillwright uses the files as they are on disk.`
  const answer = await answerTo(vscode.window.showWarningMessage(question, { modal: true, detail }, save, goOn))
  if (answer === save) await saveAll(unsaved)
}

/** For an action that makes the server write to `skillwright.json`, wherever that lies. */
export const saveUnsavedSettings = (): Promise<void> =>
  saveAll(vscode.workspace.textDocuments.filter(({ uri }) => uri.path.endsWith('/skillwright.json')))
