import * as vscode from 'vscode'
import type { Diagnostic } from '../../../server/src/lsp/protocol'
import { plainText } from './commands'
import { statOrNothing } from './files'
import { openDocumentAt } from './saving'
import { openTab } from './tabs'

type Place = Pick<Diagnostic, 'file' | 'range'>
type Range = NonNullable<Place['range']>

export const selectionOf = ({ start, end }: Range): vscode.Range =>
  new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1)

/** For a refusal by a host that may not be among the chosen ones, so that its fault is not marked in the file. */
export async function showRefusal(message: string, faults: readonly Place[]): Promise<void> {
  const fault = await firstInAFile(faults)
  const pressed = await vscode.window.showErrorMessage(plainText(message), ...(fault ? ['Go to Fault'] : []))
  if (!pressed || !fault) return
  const { uri, range, mtime } = fault
  // The range is in the file as it was saved, and would mark something else in any other text.
  const isAsChecked = (await statOrNothing(uri))?.mtime === mtime && !openDocumentAt(uri)?.isDirty
  await openTab('vscode.open', uri, { selection: range && isAsChecked ? selectionOf(range) : undefined })
}

/** A fault may also be marked on a folder, or on a file that is missing. */
async function firstInAFile(
  faults: readonly Place[],
): Promise<{ uri: vscode.Uri; range: Place['range']; mtime: number } | undefined> {
  for (const { file, range } of faults) {
    const uri = vscode.Uri.file(file)
    const stat = await statOrNothing(uri)
    if (stat && stat.type & vscode.FileType.File) return { uri, range, mtime: stat.mtime }
  }
  return undefined
}
