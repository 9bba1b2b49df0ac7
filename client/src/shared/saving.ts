import { posix } from 'node:path'
import * as vscode from 'vscode'
import { Refusal, answerTo } from './commands'
import { enginePathOf, fileBehind, isWithin, shownPath } from './files'

const MAX_LISTED_FILES = 10

export const openDocumentAt = (uri: vscode.Uri): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString())

/** The documents with unsaved edits, prompt tabs included. With `paths`, only those at or under these engine paths. */
export const unsavedDocuments = (paths?: readonly string[]): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ isDirty, uri }) => {
    const file = isDirty && fileBehind(uri)
    return file && (paths?.some((path) => isWithin(path, enginePathOf(file))) ?? true)
  })

export async function saveAll(documents: readonly vscode.TextDocument[]): Promise<void> {
  for (const document of documents) {
    if (document.isDirty && !(await document.save())) throw new Refusal(`${shownPath(document.uri)} was not saved.`)
  }
}

const GOVERNING = /\/(?:skillwright\.json|\.skillignore|\.gitignore)$/

/** Settings and ignore files decide what is made of the files below them. */
const unsavedSettingsOver = (paths: readonly string[]): string[] =>
  unsavedDocuments()
    .map(({ uri }) => enginePathOf(uri))
    .filter((file) => GOVERNING.test(file) && paths.some((path) => isWithin(posix.dirname(file), path)))

const OFFERS = {
  read: { reason: 'If you don’t, Skillwright uses the files as they are on disk.', choices: ['Save', "Don't Save"] },
  // Edits that stayed unsaved would be missing from a backup, and saving them later would undo the command.
  change: { reason: 'Skillwright may change these files on disk.', choices: ['Save'] },
}

/**
 * The step before any command that writes, since such a command sees only the disk. `paths` are the engine paths of
 * the files and folders that it will read or change. Says whether anything was saved.
 */
export async function offerToSave(paths: readonly string[], use: keyof typeof OFFERS = 'read'): Promise<boolean> {
  const unsaved = unsavedDocuments(use === 'read' ? [...paths, ...unsavedSettingsOver(paths)] : paths)
  if (unsaved.length === 0) return false
  const names = unsaved.slice(0, MAX_LISTED_FILES).map(({ uri }) => shownPath(uri.with({ scheme: 'file' })))
  const { reason, choices } = OFFERS[use]
  const detail = [reason, '', ...names, ...(unsaved.length > names.length ? ['…'] : [])].join('\n')
  const question = vscode.window.showWarningMessage('Save your changes first?', { modal: true, detail }, ...choices)
  if ((await answerTo(question)) !== 'Save') return false
  await saveAll(unsaved)
  return true
}
