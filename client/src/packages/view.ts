import * as vscode from 'vscode'
import type { PackageKind, PackageSummary } from '../../../server/src/lsp/protocol'
import { shownPath } from '../shared/files'
import { nameOf } from '../shared/subjects'
import { counted, sizeText } from '../shared/wording'
import type { PackageList } from './package-list'
import { type Standing, standingOf } from './standing'

/** A group is no string, which a command would take for a URI. */
type Item = { group: PackageKind } | PackageSummary

const GROUPS: Record<PackageKind, string> = { specialist: 'Specialists', connector: 'Connectors', skill: 'Skills' }
const COLORS: Record<Standing['level'], string> = {
  pass: 'testing.iconPassed',
  warning: 'problemsWarningIcon.foreground',
  error: 'problemsErrorIcon.foreground',
}

const hasErrors = (summary: PackageSummary): boolean => standingOf(summary).level === 'error'

export function createPackagesView(packages: PackageList): vscode.Disposable {
  function childrenOf(item?: Item): Item[] {
    if (item === undefined)
      return (Object.keys(GROUPS) as PackageKind[])
        .map((group) => ({ group }))
        .filter((each) => membersOf(each).length > 0)
    // Those that need work come first, or they would be lost among hundreds.
    return membersOf(item).sort(
      (a, b) => Number(hasErrors(b)) - Number(hasErrors(a)) || nameOf(a).localeCompare(nameOf(b)),
    )
  }
  const membersOf = (item: Item): PackageSummary[] =>
    packages.all.filter(({ kind, owner }) => ('group' in item ? kind === item.group && !owner : owner === item.path))

  const view = vscode.window.createTreeView<Item>('skillwright.packages', {
    treeDataProvider: {
      onDidChangeTreeData: packages.onDidChange,
      getChildren: childrenOf,
      getTreeItem: (item) =>
        'group' in item
          ? groupItem(item.group, membersOf(item))
          : packageItem(item, item.kind === 'specialist' && membersOf(item).length > 0),
    },
  })
  const listener = packages.onDidChange(() => {
    const value = packages.all.filter(hasErrors).length
    view.badge = { value, tooltip: `${counted(value, 'package')} with errors` }
  })
  return vscode.Disposable.from(view, listener)
}

function groupItem(kind: PackageKind, members: PackageSummary[]): vscode.TreeItem {
  const faulty = members.filter(hasErrors).length
  return {
    id: kind,
    label: GROUPS[kind],
    description: faulty > 0 ? `${members.length}, ${faulty} with errors` : String(members.length),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
  }
}

function packageItem(summary: PackageSummary, hasChildren: boolean): vscode.TreeItem {
  const { kind, path, file, description, fileCount, size } = summary
  const { level, text } = standingOf(summary)
  const facts = `${text} · ${counted(fileCount, 'file')} · ${sizeText(size)}`
  return {
    id: path,
    label: nameOf(summary),
    description: text,
    tooltip: [shownPath(path), facts, description ?? ''].join('\n').trim(),
    iconPath: new vscode.ThemeIcon(level, new vscode.ThemeColor(COLORS[level])),
    contextValue: kind,
    collapsibleState: vscode.TreeItemCollapsibleState[hasChildren ? 'Collapsed' : 'None'],
    command: { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.file(file)] },
  }
}
