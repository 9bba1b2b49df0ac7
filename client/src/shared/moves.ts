import * as vscode from 'vscode'
import { enginePathOf, isWithin } from './files'

/** Where an engine path lies after a move. One that was not moved comes back as it is. */
export type Relocate = (path: string) => string

/** Tells of the moves that the editor makes: in the Explorer, for a rename, and for their Undo. */
export const onDidMove = (listener: (relocate: Relocate) => unknown): vscode.Disposable =>
  vscode.workspace.onDidRenameFiles(({ files }) =>
    listener((path) => {
      const move = files.find(({ oldUri }) => isWithin(enginePathOf(oldUri), path))
      return move ? enginePathOf(move.newUri) + path.slice(enginePathOf(move.oldUri).length) : path
    }),
  )
