import * as vscode from 'vscode'
import type { Notifications } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'

const METHOD = 'skillwright/renamePlanned' satisfies keyof Notifications

const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n')

/** A renamed folder with an unsaved name in it would be a broken package on disk. */
export function saveAfterRenames(server: Server): vscode.Disposable {
  let expected = new Map<string, string>()
  const listen = async (): Promise<void> => {
    ;(await server.start()).onNotification(METHOD, ({ files }: Notifications[typeof METHOD]) => {
      expected = new Map(files.map(({ uri, text }) => [vscode.Uri.parse(uri).toString(), withPlainLineEnds(text)]))
    })
  }
  return vscode.Disposable.from(
    server.onDidStart(() => void listen()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      const text = expected.get(document.uri.toString())
      if (text === undefined || text !== withPlainLineEnds(document.getText())) return
      expected.delete(document.uri.toString())
      void document.save()
    }),
  )
}
