import * as vscode from 'vscode'
import type { Notifications } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'

const METHOD = 'skillwright/refactoringPlanned' satisfies keyof Notifications
const MAX_REMEMBERED_FILES = 1000

type Planned = Notifications[typeof METHOD]['files'][number]

const isIn = ({ uri, text }: Planned['before'], document: vscode.TextDocument): boolean =>
  document.uri.toString() === uri && document.getText().replaceAll('\r', '') === text.replaceAll('\r', '')

/**
 * A move happens on disk, while its edits stay in the editor, and a package with only one of the two is broken. So a
 * file is saved once it has both its planned place and its planned text, and again when Undo has restored both.
 */
export function saveRefactorings(server: Server): vscode.Disposable {
  let files: (Planned & { isApplied?: boolean })[] = []

  function saveIfDue(document: vscode.TextDocument): void {
    if (!document.isDirty) return
    const due = files.filter(({ before, after, isApplied }) => isIn(isApplied ? before : after, document))
    for (const file of due) file.isApplied = !file.isApplied
    if (due.length > 0) void document.save()
  }

  const listen = async (): Promise<void> => {
    ;(await server.start()).onNotification(METHOD, (plan: Notifications[typeof METHOD]) => {
      files = [...files.slice(-MAX_REMEMBERED_FILES), ...plan.files]
    })
  }
  return vscode.Disposable.from(
    server.onDidStart(() => void listen()),
    vscode.workspace.onDidOpenTextDocument(saveIfDue),
    vscode.workspace.onDidChangeTextDocument(({ document }) => saveIfDue(document)),
  )
}
