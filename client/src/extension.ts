import type * as vscode from 'vscode'
import { registerAuthoring } from './authoring'
import { registerChecking } from './checking'
import { registerConnectors } from './connector'
import { registerLibrary } from './library'
import { registerPackages } from './packages'
import { registerPreview } from './preview'
import { Server } from './server'
import { registerShipping } from './shipping'
import { startWhenNeeded } from './start-when-needed'

const FEATURES = [
  registerChecking,
  registerPackages,
  registerShipping,
  registerPreview,
  registerLibrary,
  registerConnectors,
  registerAuthoring,
]

let running: Server | undefined

export function activate(context: vscode.ExtensionContext): { isServerStarted: () => boolean } {
  const server = new Server(context.asAbsolutePath('dist/skillwright.js'))
  running = server
  for (const register of FEATURES) register(context, server)
  context.subscriptions.push(startWhenNeeded(server))
  return { isServerStarted: () => server.isStarted }
}

export const deactivate = (): Promise<void> | undefined => running?.stop()
