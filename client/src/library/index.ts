import type * as vscode from 'vscode'
import type { Server } from '../server'
import { registerCommand } from '../shared/commands'
import { type Subject, resolvePackage, resolveWorkspaceFolder } from '../shared/subjects'
import { exportSpecialist } from './export'
import { removeSpecialist } from './remove'

/** The library is the workspace folder. Import is a command of the preview page. */
export function registerLibrary(context: vscode.ExtensionContext, server: Server): void {
  for (const [name, action] of Object.entries({ exportSpecialist, removeSpecialist })) {
    registerCommand(context, name, async (subject: Subject) => {
      const { path } = await resolvePackage(server, subject, ['specialist'])
      await action(server, { path, library: (await resolveWorkspaceFolder({ path })).fsPath })
    })
  }
}
