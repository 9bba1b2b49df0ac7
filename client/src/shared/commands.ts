import * as vscode from 'vscode'

/** An action that was understood and not done. The message says why. */
export class Refusal extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** A notification turns `[text](command:…)` into a link, and a package's text must not become one. */
export const plainText = (text: string): string => text.replaceAll('](', ']\u200b(')

/** Shows why `action` failed. Cancelling is no failure. */
export async function reportingFailure(action: () => unknown): Promise<unknown> {
  try {
    return await action()
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) {
      const message = error instanceof Refusal ? error.message : `Skillwright could not finish: ${messageOf(error)}`
      void vscode.window.showErrorMessage(plainText(message))
    }
    return undefined
  }
}

/** Registers `skillwright.<name>`. It may throw a `Refusal` to tell the user, or a `CancellationError` to just end. */
export function registerCommand(
  context: vscode.ExtensionContext,
  name: string,
  run: (...args: never[]) => unknown,
): void {
  context.subscriptions.push(
    vscode.commands.registerCommand(`skillwright.${name}`, (...args: never[]) => reportingFailure(() => run(...args))),
  )
}

/** A command's `enablement` only greys out its menu items, while a page or another extension can still run it. */
export function requireTrust(reason: string): void {
  if (!vscode.workspace.isTrusted) throw new Refusal(`${reason}, so it needs a trusted workspace.`)
}

/** The answer to a pick, an input box or a dialog. Dismissing it cancels the command. */
export async function answerTo<Answer>(question: Thenable<Answer | undefined>): Promise<Answer> {
  const answer = await question
  if (answer === undefined) throw new vscode.CancellationError()
  return answer
}

/** Cancels the command unless the user presses `action`. */
export async function confirm(message: string, detail: string, action: string): Promise<void> {
  await answerTo(vscode.window.showWarningMessage(message, { modal: true, detail }, action))
}
