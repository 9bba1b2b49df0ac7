import { CodeActionKind } from 'vscode-languageserver/node'
import { commandsToWrite } from '../../authoring/write-command'
import { toWorkspaceEdit } from '../convert'
import { type Feature, wantsKind } from '../feature'
import { cursorOf } from './documents'

export const commandActions: Feature = {
  codeActions(session, { textDocument, range, context }) {
    const cursor =
      wantsKind(context, CodeActionKind.Refactor) && cursorOf(session, { textDocument, position: range.start })
    if (!cursor || 'json' in cursor.file) return []
    return commandsToWrite(cursor.file, cursor.offset).map(({ title, edit }) => ({
      title,
      kind: CodeActionKind.Refactor,
      edit: toWorkspaceEdit([edit], session.uriOf),
    }))
  },
}
