import type * as vscode from 'vscode'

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
