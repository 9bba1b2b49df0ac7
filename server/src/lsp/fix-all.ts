import { CodeActionKind, type WorkspaceEdit } from 'vscode-languageserver/node'
import { safeEditsOf } from '../workspace/fix-all'
import { pathOfUri, toWorkspaceEdit } from './convert'
import { type Feature, wantsKind } from './feature'
import type { Session } from './session'

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.skillwright`

export function fixAllEdit(session: Session, file: string): WorkspaceEdit | undefined {
  const edits = safeEditsOf(session.workspace, file)
  return edits.length > 0 ? toWorkspaceEdit(edits, session.uriOf) : undefined
}

/** The action that editors run on save. */
export const fixAll: Feature = {
  codeActions(session, { textDocument, context }) {
    const file = pathOfUri(textDocument.uri)
    const edit =
      file !== undefined && context.only && wantsKind(context, FIX_ALL) ? fixAllEdit(session, file) : undefined
    return edit ? [{ title: 'Apply every safe Skillwright fix', kind: FIX_ALL, edit }] : []
  },
}
