import { LSPErrorCodes, ResponseError, type WorkspaceEdit } from 'vscode-languageserver/node'
import { nameAt } from '../../authoring/references'
import { type RenamePlan, packageToRename, planRename } from '../../authoring/rename'
import { editsForMoves, movedPath } from '../../authoring/resources'
import { Refusal } from '../../core/errors'
import { applyEdits } from '../../core/source-text'
import { pathOfUri, toRange, toWorkspaceEdit, uriOfPath } from '../convert'
import type { Feature } from '../feature'
import type { Session } from '../session'
import { cursorOf, rangeIn } from './documents'

/** An editor shows the message of this error to the user. */
function refusing<Result>(action: () => Result): Result | ResponseError {
  try {
    return action()
  } catch (error) {
    if (error instanceof Refusal) return new ResponseError(LSPErrorCodes.RequestFailed, error.message)
    throw error
  }
}

/** Editors apply the steps in order and stop at a failure, so the texts are edited at their new place. */
function toRenameEdit(session: Session, { move, changes }: RenamePlan): WorkspaceEdit {
  if (move && !session.client.workspace?.workspaceEdit?.resourceOperations?.includes('rename'))
    throw new Refusal('This rename moves a folder or file, which this editor does not let a language server do.')
  const files = changes.map(({ source, edits }) => ({
    uri: session.uriOf(movedPath(move ? [move] : [], source.file)),
    text: applyEdits(source.text, edits),
    edits: edits.map(({ range, text }) => ({ range: toRange(range), newText: text })),
  }))
  // The protocol has no step that saves. Our own client saves each file once it holds this text.
  session.notify('skillwright/renamePlanned', { files: files.map(({ uri, text }) => ({ uri, text })) })
  if (!move) return { changes: Object.fromEntries(files.map(({ uri, edits }) => [uri, edits])) }
  return {
    documentChanges: [
      { kind: 'rename', oldUri: session.uriOf(move.from), newUri: uriOfPath(move.to) },
      ...files.map(({ uri, edits }) => ({ textDocument: { uri, version: null }, edits })),
    ],
  }
}

export const renaming: Feature = {
  capabilities: {
    renameProvider: { prepareProvider: true },
    workspace: { fileOperations: { willRename: { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] } } },
  },
  register(session) {
    const { connection, workspace, live } = session
    connection.onPrepareRename(async (params) => {
      await live.settled()
      const cursor = cursorOf(session, params)
      const use = cursor && nameAt(workspace, cursor.file, cursor.offset)
      if (!use) return null
      return refusing(() => {
        packageToRename(use)
        return { range: rangeIn(cursor.file.source, use.span), placeholder: use.name }
      })
    })

    connection.onRenameRequest(async (params) => {
      await live.settled()
      const cursor = cursorOf(session, params)
      const use = cursor && nameAt(workspace, cursor.file, cursor.offset)
      if (!use) return null
      return refusing(() => toRenameEdit(session, planRename(workspace, use, params.newName.trim(), live.roots)))
    })

    connection.workspace.onWillRenameFiles(async ({ files }) => {
      await live.settled()
      const moves = files.flatMap(({ oldUri, newUri }) => {
        const [from, to] = [pathOfUri(oldUri), pathOfUri(newUri)]
        return from === undefined || to === undefined ? [] : { from, to }
      })
      const edits = editsForMoves(workspace, moves)
      return edits.length > 0 ? toWorkspaceEdit(edits, session.uriOf) : null
    })
  },
}
