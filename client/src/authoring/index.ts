import type * as vscode from 'vscode'
import type { Server } from '../server'
import { registerCommand } from '../shared/commands'
import { type Subject, unlessRow } from '../shared/subjects'
import { newConnector, newSkill, newSpecialist } from './new-package'
import { registerProfileLenses } from './profile-lenses'
import { editPrompt, registerPromptFiles } from './prompt-editor'
import { saveRefactorings } from './save-refactorings'

export function registerAuthoring(context: vscode.ExtensionContext, server: Server): void {
  for (const [name, run] of Object.entries({ newSkill, newSpecialist, newConnector }))
    registerCommand(context, name, (subject: Subject) => run(server, unlessRow(subject)))
  registerCommand(context, 'editPrompt', (subject: Subject) => editPrompt(server, subject))
  context.subscriptions.push(registerPromptFiles(server), registerProfileLenses(), saveRefactorings(server))
}
