import type * as vscode from 'vscode'
import type { Server } from '../server'
import { registerCommand } from '../shared/commands'
import { type Subject, unlessRow } from '../shared/subjects'
import { exportConnector } from './export-connector'
import { importConnectors } from './import-connectors'
import { Reports } from './reports'
import { SecretStore } from './secret-store'
import { testConnection } from './test-connection'
import { TestPanels } from './test-panel'

export function registerConnectors(context: vscode.ExtensionContext, server: Server): void {
  const reports = new Reports(context)
  const panels = new TestPanels(server, context.extensionUri)
  const store = new SecretStore(context.secrets)
  registerCommand(context, 'exportConnector', (subject: Subject) => exportConnector(server, subject))
  registerCommand(context, 'importConnectors', (subject: Subject) =>
    importConnectors(server, reports, unlessRow(subject)),
  )
  registerCommand(context, 'testConnection', (subject: Subject) => testConnection({ server, panels, store }, subject))
  registerCommand(context, 'forgetSecrets', () => store.forgetAll())
}
