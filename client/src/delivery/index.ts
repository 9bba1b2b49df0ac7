import type * as vscode from 'vscode'
import type { Server } from '../server'
import { registerCommand } from '../shared/commands'
import type { Subject } from '../shared/subjects'
import { addSkills } from './add-skills'
import { KeptCopies } from './kept-copies'
import { tryIn } from './try-in'
import { uninstall } from './uninstall'

export function registerDelivery(context: vscode.ExtensionContext, server: Server): void {
  const kept = new KeptCopies(server, context.workspaceState)
  context.subscriptions.push(kept)
  registerCommand(context, 'tryIn', (subject: Subject) => tryIn(server, kept, subject))
  registerCommand(context, 'uninstall', () => uninstall(server, kept))
  registerCommand(context, 'stopKeepingCurrent', () => kept.offerToStop())
  registerCommand(context, 'addSkills', (subject: Subject) => addSkills(server, subject))
}
