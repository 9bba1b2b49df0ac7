import * as vscode from 'vscode'
import type { WorkspaceEdit } from 'vscode-languageclient/node'
import type { Server } from '../server'
import { Refusal } from '../shared/commands'
import { saveAll } from '../shared/saving'

/** For a file with unsaved edits, which the server cannot write without losing them. */
export async function applyAndSave(server: Server, edit: WorkspaceEdit): Promise<void> {
  const converted = await (await server.start()).protocol2CodeConverter.asWorkspaceEdit(edit)
  // The editor reports an empty edit as one that failed.
  if (converted.size === 0) return
  const documents = await Promise.all(converted.entries().map(async ([uri]) => vscode.workspace.openTextDocument(uri)))
  if (!(await vscode.workspace.applyEdit(converted))) throw new Refusal('The editor could not change specialist.json.')
  await saveAll(documents)
}
