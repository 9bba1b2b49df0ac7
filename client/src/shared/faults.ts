import * as vscode from 'vscode'
import type { Place, Range } from '../../../server/src/core/diagnostic'
import { plainText } from './commands'
import { showText } from './tabs'

export const selectionOf = ({ start, end }: Range): vscode.Range =>
  new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1)

/** For a refusal by a host that may not be among the chosen ones, so that its fault is not marked in the file. */
export async function showRefusal(message: string, faults: readonly Place[]): Promise<void> {
  const fault = faults.find(({ range }) => range)
  const pressed = await vscode.window.showErrorMessage(plainText(message), ...(fault ? ['Go to Fault'] : []))
  if (pressed && fault?.range) await showText(vscode.Uri.file(fault.file), { selection: selectionOf(fault.range) })
}
