import type { WorkspaceEdit } from 'vscode-languageserver/node'
import type { ScaffoldRequest } from '../../authoring/scaffold'
import type { Span } from '../../core/diagnostic'
import type { Feature } from '../feature'
import type { JobOutcome } from '../protocol'
import { completionAndHover } from './completion'
import { navigation } from './navigation'
import { renaming } from './rename'
import { authoringRequests } from './requests'

export interface AuthoringRequests {
  /** The path that a new package would get, or why its name or place will not do. Writes nothing. */
  'skillwright/checkNew': { params: ScaffoldRequest; result: JobOutcome<string> }
  /** Writes a new package. The editor applies `listing`, because that `specialist.json` may have unsaved text. */
  'skillwright/new': {
    params: ScaffoldRequest
    result: JobOutcome<{ file: string; placeholder: Span; listing: WorkspaceEdit }>
  }
  /** The `system_prompt` of the Specialist in a folder. */
  'skillwright/prompt': { params: { specialist: string }; result: JobOutcome<string> }
  'skillwright/promptEdit': { params: { specialist: string; text: string }; result: JobOutcome<WorkspaceEdit> }
}

export interface AuthoringNotifications {
  /** The text that each file will hold if the editor applies the rename that it has just asked for. */
  'skillwright/renamePlanned': { files: { uri: string; text: string }[] }
}

export const AUTHORING_FEATURES: Feature[] = [completionAndHover, navigation, renaming, authoringRequests]
