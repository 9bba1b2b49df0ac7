import type * as vscode from 'vscode'

/** How long a page waits for a pause in the edits that it follows. */
export const FOLLOW_MILLISECONDS = 300

/** Runs `action` once `trigger` has been left alone for a while. */
export function debounced(action: () => unknown, milliseconds: number): vscode.Disposable & { trigger: () => void } {
  let timer: NodeJS.Timeout | undefined
  const dispose = (): void => clearTimeout(timer)
  return {
    dispose,
    trigger() {
      dispose()
      timer = setTimeout(action, milliseconds)
    },
  }
}
