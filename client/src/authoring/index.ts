import type * as vscode from 'vscode'
import type { Server } from '../server'

export const registerAuthoring: (context: vscode.ExtensionContext, server: Server) => void = () => undefined
