import { LSPErrorCodes, ResponseError, type WorkspaceEdit } from 'vscode-languageserver/node'
import { exposedByMoves } from '../../authoring/moved-ignores'
import { readSource } from '../../authoring/profile'
import { nameAt } from '../../authoring/references'
import { type RenamePlan, editsForMove, packageToRename, planRename, shortPath } from '../../authoring/rename'
import { editsForMoves } from '../../authoring/resources'
import type { Edit } from '../../core/diagnostic'
import { Refusal } from '../../core/errors'
import { plural } from '../../core/phrases'
import { applyEdits } from '../../core/source-text'
import { type Move, movedPath } from '../../files/paths'
import { pathOfUri, toWorkspaceEdit, uriOfPath } from '../convert'
import type { Feature } from '../feature'
import type { Session } from '../session'
import { cursorOf, rangeIn } from './documents'

/** An editor shows the message of this error to the user. */
function refusing<Result>(action: () => Result): Result | ResponseError<never> {
  try {
    return action()
  } catch (error) {
    if (error instanceof Refusal) return new ResponseError<never>(LSPErrorCodes.RequestFailed, error.message)
    throw error
  }
}

/**
 * Readies edits that only work together. The protocol has no step that saves, so our own client is told what each file
 * will hold, and where. Throws a `Refusal` where the editor would apply them to an earlier text.
 */
export function announce(session: Session, edits: readonly Edit[], moves: readonly Move[] = []): void {
  const files = [...new Set(edits.map(({ file }) => file))].map((file) => {
    const { text } = readSource(session.workspace, file)
    if (!session.documents.agreesWith(file, text))
      throw new Refusal(`${shortPath(file)} has changed on disk since the editor read it. Open it, then try again.`)
    const edited = applyEdits(
      text,
      edits.filter((edit) => edit.file === file),
    )
    return {
      before: { uri: session.uriOf(file), text },
      after: { uri: session.uriOf(movedPath(moves, file)), text: edited },
    }
  })
  session.notify('skillwright/refactoringPlanned', { files })
}

function warnOfExposed(session: Session, moves: readonly Move[], edits: readonly Edit[]): void {
  const [first, ...others] = exposedByMoves(session.workspace, moves, edits)
  const more = others.length > 0 ? ` The same holds for ${plural(others.length, 'other package')}.` : ''
  // Without a button, VS Code shows only the first line.
  if (first) void session.warn(first + more, { title: 'OK' })
}

/** Editors apply the steps in order and stop at a failure, so the texts are edited at their new place. */
function toRenameEdit(session: Session, { move, edits }: RenamePlan): WorkspaceEdit {
  if (move && !session.client.workspace?.workspaceEdit?.resourceOperations?.includes('rename'))
    throw new Refusal('This rename moves a folder or file, which this editor does not let a language server do.')
  const moves = move ? [move] : []
  announce(session, edits, moves)
  warnOfExposed(session, moves, edits)
  const { changes = {} } = toWorkspaceEdit(edits, (file) => session.uriOf(movedPath(moves, file)))
  if (!move) return { changes }
  return {
    documentChanges: [
      { kind: 'rename', oldUri: session.uriOf(move.from), newUri: uriOfPath(move.to) },
      ...Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri, version: null }, edits })),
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
    /** The editor asks about the move of a rename too, whose edits it has already. */
    let planned: Move | undefined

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
      return refusing(() => {
        const plan = planRename(workspace, use, params.newName.trim(), live.roots)
        planned = plan.move
        return toRenameEdit(session, plan)
      })
    })

    connection.workspace.onWillRenameFiles(async ({ files }) => {
      await live.settled()
      const moves = files.flatMap(({ oldUri, newUri }) => {
        const [from, to] = [pathOfUri(oldUri), pathOfUri(newUri)]
        const isPlanned = from === planned?.from && to === planned?.to
        if (isPlanned) planned = undefined
        return from === undefined || to === undefined || isPlanned ? [] : { from, to }
      })
      return refusing(() => {
        const edits = [...editsForMoves(workspace, moves), ...moves.flatMap((move) => editsForMove(workspace, move))]
        warnOfExposed(session, moves, edits)
        if (edits.length === 0) return null
        announce(session, edits, moves)
        return toWorkspaceEdit(edits, session.uriOf)
      })
    })
  },
}
