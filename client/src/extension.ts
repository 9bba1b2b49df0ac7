import type * as vscode from 'vscode'
import { registerAuthoring } from './authoring'
import { registerConnectors } from './connector'
import { Server } from './server'
import { startWhenNeeded } from './start-when-needed'

let running: Server | undefined

export function activate(context: vscode.ExtensionContext): { isServerStarted: () => boolean } {
  const server = new Server(context.asAbsolutePath('dist/skillwright.js'))
  running = server
  registerConnectors(context, server)
  registerAuthoring(context, server)
  context.subscriptions.push(startWhenNeeded(server))
  return { isServerStarted: () => server.isStarted }
}

export const deactivate = (): Promise<void> | undefined => running?.stop()
