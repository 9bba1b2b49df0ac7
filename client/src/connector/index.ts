import type * as vscode from 'vscode'
import type { Server } from '../server'

export const registerConnectors: (context: vscode.ExtensionContext, server: Server) => void = () => undefined
