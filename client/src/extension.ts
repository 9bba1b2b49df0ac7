import type * as vscode from 'vscode'
import { registerAuthoring } from './authoring'
import { registerConnectors } from './connector'
import { Server } from './server'
import { startWhenNeeded } from './start-when-needed'

let server: Server | undefined

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context.asAbsolutePath('dist/skillwright.js'))
  registerConnectors(context, server)
  registerAuthoring(context, server)
  context.subscriptions.push(startWhenNeeded(server))
}

export const deactivate = (): Promise<void> | undefined => server?.stop()
