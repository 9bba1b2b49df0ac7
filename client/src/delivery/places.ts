import { homedir } from 'node:os'
import { basename } from 'node:path'
import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import { enginePathOf, isWithin, shownPath } from '../shared/files'

export type Place = JobResult<'installPlaces'>[number]

/** "Codex", or "Codex in the project lab". */
export const placeName = ({ label, project }: Pick<Place, 'label' | 'project'>): string =>
  project === undefined ? label : `${label} in the project ${basename(project)}`

/** From the workspace where it lies in it, and otherwise from the home folder. */
export function shownPlace(path: string): string {
  const home = enginePathOf(vscode.Uri.file(homedir()))
  const isInWorkspace = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(path)) !== undefined
  return !isInWorkspace && isWithin(home, path) ? `~${path.slice(home.length)}` : shownPath(path)
}

export const backupSentence = (backup: string | null): string =>
  backup === null ? '' : `A backup is kept in ${shownPlace(backup)}.`

export const sentences = (...parts: (string | null | false)[]): string => parts.filter(Boolean).join(' ')
