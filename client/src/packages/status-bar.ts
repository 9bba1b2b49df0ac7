import * as vscode from 'vscode'
import type { PackageSummary } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { enginePathOf, isWithin } from '../shared/files'
import { KIND_LABELS, activeFile, nameOf } from '../shared/subjects'
import { capitalized, counted, sizeText, someOf } from '../shared/wording'
import type { PackageList } from './package-list'
import { standingOf } from './standing'

/** It takes no argument, because VS Code drops a click that comes while it replaces the arguments of an item. */
const EXPLAIN_VERDICT = 'skillwright.explainVerdict'

export function createStatusBar(server: Server, packages: PackageList): vscode.Disposable {
  const verdict = vscode.window.createStatusBarItem('verdict', vscode.StatusBarAlignment.Left, 2)
  const hosts = vscode.window.createStatusBarItem('targets', vscode.StatusBarAlignment.Left, 1)
  verdict.name = 'Skillwright Verdict'
  verdict.command = EXPLAIN_VERDICT
  hosts.name = 'Skillwright Target Hosts'
  hosts.command = 'skillwright.chooseTargets'
  hosts.tooltip = 'Choose the hosts that this Skill is checked for'
  const labels = new Map<string, string>()

  function openPackage(): PackageSummary | undefined {
    const file = activeFile()
    return file && packages.all.findLast(({ path }) => isWithin(path, enginePathOf(file)))
  }

  function explainVerdict(): unknown {
    const summary = openPackage()
    return summary && vscode.commands.executeCommand(...explanationOf(summary).command)
  }

  function update(): void {
    const summary = openPackage()
    hosts[summary?.kind === 'skill' ? 'show' : 'hide']()
    verdict[summary ? 'show' : 'hide']()
    if (!summary) return
    const { level, text } = standingOf(summary)
    verdict.text = `$(${level}) ${text} · ${sizeText(summary.size)}`
    verdict.backgroundColor = level === 'error' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined
    verdict.tooltip = [
      `${KIND_LABELS[summary.kind]} ${nameOf(summary)}, ${counted(summary.fileCount, 'file')}`,
      `Click to ${explanationOf(summary).label}`,
    ].join('\n')
    const names = summary.targets.map((target) => labels.get(target) ?? target)
    hosts.text = `$(target) ${capitalized(someOf(names, 2))}`
  }

  async function learnLabels(): Promise<void> {
    for (const { target, label } of await server.request('skillwright/targets', null)) labels.set(target, label)
    update()
  }

  return vscode.Disposable.from(
    verdict,
    hosts,
    vscode.commands.registerCommand(EXPLAIN_VERDICT, explainVerdict),
    server.onDidStart(learnLabels),
    packages.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  )
}

/** Only its Specialist's preview says what Open-Science does with an included Skill, and only its own what another host does. */
function explanationOf({ kind, path, owner, outcome, refusedBy }: PackageSummary): {
  label: string
  command: [string, ...unknown[]]
} {
  if (kind === 'connector') return { label: 'see the problems', command: ['workbench.actions.view.problems'] }
  const folder = refusedBy && outcome === 'imports' ? path : (owner ?? path)
  const label = folder === path ? 'preview its import' : 'preview the import of its Specialist'
  return { label, command: ['skillwright.preview', vscode.Uri.file(folder)] }
}
