import type * as vscode from 'vscode'
import type { Server } from '../server'
import { registerCommand } from '../shared/commands'
import type { Subject } from '../shared/subjects'
import { chooseTargets } from './choose-targets'
import { PackageList } from './package-list'
import { createStatusBar } from './status-bar'
import { createPackagesView } from './view'

export function registerPackages(context: vscode.ExtensionContext, server: Server): void {
  const packages = new PackageList(server)
  context.subscriptions.push(packages, createPackagesView(packages), createStatusBar(server, packages))
  registerCommand(context, 'chooseTargets', (subject: Subject) => chooseTargets(server, subject))
}
