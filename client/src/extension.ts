import type * as vscode from 'vscode'
import type { PackageSummary } from '../../server/src/lsp/protocol'
import { registerAuthoring } from './authoring'
import { registerChecking } from './checking'
import { registerConnectors } from './connector'
import { registerDelivery } from './delivery'
import { registerLibrary } from './library'
import { registerManual } from './manual'
import { registerPackages } from './packages'
import { registerPreview } from './preview'
import { Server } from './server'
import { registerShipping } from './shipping'
import { startWhenNeeded } from './start-when-needed'
import { registerSubmission } from './submission'

const FEATURES = [
  registerChecking,
  registerPackages,
  registerShipping,
  registerPreview,
  registerLibrary,
  registerDelivery,
  registerSubmission,
  registerConnectors,
  registerAuthoring,
  registerManual,
]

/** What the editor suite looks at. */
interface Inspection {
  isServerStarted: () => boolean
  packages: () => Promise<PackageSummary[]>
}

let running: Server | undefined

export function activate(context: vscode.ExtensionContext): Inspection {
  const server = new Server(context.asAbsolutePath('dist/skillwright.js'))
  running = server
  for (const register of FEATURES) register(context, server)
  context.subscriptions.push(startWhenNeeded(server))
  return { isServerStarted: () => server.isStarted, packages: () => server.request('skillwright/packages', null) }
}

export const deactivate = (): Promise<void> | undefined => running?.stop()
