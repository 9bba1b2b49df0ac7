// The custom requests, as types. This is all that the VS Code client imports from the server.
import type { WorkspaceEdit } from 'vscode-languageserver/node'
import type { ScaffoldRequest } from '../authoring/scaffold'
import type { Severity, Span } from '../core/diagnostic'
import type { PackageReport } from '../core/package'
import type { Target } from '../core/target'
import type { Progress } from '../core/task'
import type { JOBS } from './jobs'

export type { Diagnostic, FileAction, Severity } from '../core/diagnostic'
export type { PackageKind } from '../core/package'
export type { Progress, Target }

export type JobName = keyof typeof JOBS
export type JobParams<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0]
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>

/** A refusal or a wrong call is an answer for a person, not a failure of the protocol. */
export type JobOutcome<Result = unknown> = { result: Result } | { refusal: string } | { cancelled: true }

export interface PackageSummary extends PackageReport {
  counts: Record<Severity, number>
  targets: readonly Target[]
  /** The outcome is Open-Science's, so it does not apply to a Skill that is meant for other hosts only. */
  outcomeApplies: boolean
  /** The label of another host that will not take it, even if the settings hide the reason. */
  refusedBy?: string
  /** A fault keeps it from being packaged. That may be a mere warning, such as one for a token. */
  isBlocked: boolean
}

export interface Requests {
  /** Runs a job in a process of its own. Cancelling the request aborts it. */
  'skillwright/job': { params: { id: number; name: JobName; params: unknown }; result: JobOutcome }
  /** Every package, bundled Skills included, once the scan is done. */
  'skillwright/packages': { params: null; result: PackageSummary[] }
  /** Reads everything from the disk again. `hiddenHints` are not published, because their files are closed. */
  'skillwright/checkWorkspace': {
    params: null
    result: { packageCount: number; summary: string[]; errors: number; warnings: number; hiddenHints: number }
  }
  /** The innermost package that holds a file, without waiting for the scan. */
  'skillwright/packageAt': { params: { path: string }; result: PackageSummary | null }
  /** `page` is the path of a Markdown file. */
  'skillwright/rules': { params: null; result: { code: string; summary: string; page: string }[] }
  'skillwright/targets': { params: null; result: { target: Target; label: string; isDefault: boolean }[] }
  /** The `skillwright.json` that governs `path`, or where one would be started. */
  'skillwright/settingsFile': { params: { path: string }; result: string }
  /** The patterns to which a `skillwright.json` gives targets of their own. */
  'skillwright/withOwnTargets': { params: { file: string }; result: string[] }
  /** Writes the targets to the settings that govern `path`: for all that they govern, or for that package alone. */
  'skillwright/setTargets': {
    params: { path: string; targets: Target[]; onlyHere: boolean }
    result: JobOutcome<string>
  }
  /** The path that a new package would get, or why its name or place will not do. Writes nothing. */
  'skillwright/checkNew': { params: ScaffoldRequest; result: JobOutcome<string> }
  /** Writes a new package. Where its `specialist.json` has unsaved edits, the editor applies `listing` to it. */
  'skillwright/new': {
    params: ScaffoldRequest
    result: JobOutcome<{ file: string; placeholder: Span; listing: WorkspaceEdit }>
  }
  /** The `system_prompt` of the Specialist in a folder. */
  'skillwright/prompt': { params: { specialist: string }; result: JobOutcome<string> }
  /** Writes the prompt. Where `specialist.json` has unsaved edits, it gives the edit for the editor to apply instead. */
  'skillwright/promptEdit': { params: { specialist: string; text: string }; result: JobOutcome<WorkspaceEdit> }
}

/** What an editor may tell the server. */
export interface ClientNotifications {
  /** The documents that have unsaved edits. For all others, the disk counts. Until it is sent, every open one counts. */
  'skillwright/unsaved': { uris: string[] }
  /** Reads everything from the disk again, in case a change went unnoticed. */
  'skillwright/rescan': null
}

/** A document of this scheme is the `system_prompt` of the Specialist in whose folder it seems to lie. */
export type PromptScheme = 'skillwright-prompt'

export interface Notifications {
  /** These documents have no edits, and their files have changed. */
  'skillwright/outdated': { uris: string[] }
  'skillwright/jobProgress': Progress & { id: number }
  /** Files or verdicts changed under these package paths. */
  'skillwright/packagesChanged': { paths: string[] }
  /** What each file holds now, and what it will hold if the editor applies the edits that it has just asked for. */
  'skillwright/refactoringPlanned': { files: Record<'before' | 'after', { uri: string; text: string }>[] }
}

/** The commands that code actions carry. Each takes one argument, whose `file` an editor should save first. */
export type ServerCommand = 'skillwright.applyFileAction' | 'skillwright.turnOffRule'
