import * as vscode from 'vscode'
import type { Server } from '../server'
import { enginePathOf, isWithin } from '../shared/files'
import { KIND_LABELS, activeFile, nameOf } from '../shared/subjects'
import { counted, sizeText, someOf } from '../shared/wording'
import type { PackageList } from './package-list'
import { standingOf } from './standing'

export function createStatusBar(server: Server, packages: PackageList): vscode.Disposable {
  const verdict = vscode.window.createStatusBarItem('verdict', vscode.StatusBarAlignment.Left, 2)
  const hosts = vscode.window.createStatusBarItem('targets', vscode.StatusBarAlignment.Left, 1)
  verdict.name = 'Skillwright Verdict'
  hosts.name = 'Skillwright Target Hosts'
  hosts.command = 'skillwright.chooseTargets'
  hosts.tooltip = 'Choose the hosts that this Skill is checked for'
  const labels = new Map<string, string>()

  function update(): void {
    const file = activeFile()
    const summary = file && packages.all.findLast(({ path }) => isWithin(path, enginePathOf(file)))
    hosts[summary?.kind === 'skill' ? 'show' : 'hide']()
    verdict[summary ? 'show' : 'hide']()
    if (!summary) return
    const { level, text } = standingOf(summary)
    const isTemplate = summary.kind === 'connector'
    verdict.text = `$(${level}) ${text} · ${sizeText(summary.size)}`
    verdict.backgroundColor = level === 'error' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined
    verdict.command = isTemplate ? 'workbench.actions.view.problems' : 'skillwright.preview'
    verdict.tooltip = [
      `${KIND_LABELS[summary.kind]} ${nameOf(summary)}, ${counted(summary.fileCount, 'file')}`,
      isTemplate ? 'Click to see the problems' : 'Click to preview its import',
    ].join('\n')
    hosts.text = `$(target) ${someOf(
      summary.targets.map((target) => labels.get(target) ?? target),
      2,
    )}`
  }

  async function learnLabels(): Promise<void> {
    for (const { target, label } of await server.request('skillwright/targets', null)) labels.set(target, label)
    update()
  }

  return vscode.Disposable.from(
    verdict,
    hosts,
    server.onDidStart(learnLabels),
    packages.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
  )
}
