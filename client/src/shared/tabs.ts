// Tabs are opened and reloaded one at a time, so that a reload never covers what a command has just shown.
import * as vscode from 'vscode'

let last: Promise<unknown> = Promise.resolve()

function inTurn(step: () => PromiseLike<unknown>): Promise<void> {
  const done = last.then(async () => void (await step()))
  last = done.catch(() => undefined)
  return done
}

export const showText = (uri: vscode.Uri, options?: vscode.TextDocumentShowOptions): Promise<void> =>
  inTurn(() => vscode.window.showTextDocument(uri, options))

/** Only VS Code's own commands: one of ours would wait here for its own turn to end. */
type TabCommand = `vscode.${'open' | 'openWith' | 'diff'}` | `markdown.showPreview${'' | 'ToSide'}`

export const openTab = (command: TabCommand, ...args: unknown[]): Promise<void> =>
  inTurn(() => vscode.commands.executeCommand(command, ...args))

/** VS Code's `EditorActivation.PRESERVE`. Without it, Ctrl+S would go to the reloaded tab and not to the focused one. */
const KEEP_ACTIVE_GROUP = 3

/** VS Code misses some changes on disk, such as a swapped folder. A hidden tab catches up when it is next shown. */
export const reloadVisibleTabs = (uris: readonly string[]): Promise<void> =>
  inTurn(async () => {
    for (const { tabs, viewColumn } of vscode.window.tabGroups.all) {
      const { input, isPreview } = tabs.find(({ isActive }) => isActive) ?? {}
      if (input instanceof vscode.TabInputText && uris.includes(input.uri.toString())) {
        // Unlike Revert File, this leaves the focus where it is, and never discards an edit.
        const options = { forceReload: true, preserveFocus: true, activation: KEEP_ACTIVE_GROUP, pinned: !isPreview }
        await vscode.commands.executeCommand('_workbench.open', input.uri, [viewColumn - 1, options])
      }
    }
  })
