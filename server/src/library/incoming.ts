import type { Diagnostic } from '../core/diagnostic'
import { blockersOf } from '../core/gate'
import { type CheckContext, EMPTY_CATALOG } from '../core/package'
import { withApp } from '../core/target'
import type { FileTree } from '../files/file-tree'
import { toEnginePath } from '../files/paths'
import type { Candidate } from '../judging/judgement'
import { examine } from '../shipping/examine'
import { withInspection } from '../shipping/preview'
import type { Preview } from '../shipping/preview-types'
import { toPreview } from '../shipping/to-preview'
import { unknownConnector } from '../specialist/rules/unknown-connector'
import { unknownSkill } from '../specialist/rules/unknown-skill'
import { only } from './content'
import { leftBehind } from './left-behind'
import type { Library, LibraryOptions } from './library'
import { isGitPath } from './locations'

/** An archive, or the archives that a folder would give, arriving at a library. */
export interface Incoming {
  preview: Preview
  candidates: Candidate[]
  /** What stops a package although the app would take it, such as a secret or a damaged file. */
  obstacles: Diagnostic[]
  /** Sentences about what lies beside its packages. */
  leftBehind: string[]
  /** Stands for all its content. */
  fingerprint: unknown
}

export const filesToWrite = (candidate: Candidate): FileTree => only(candidate.tree(), (path) => !isGitPath(path))

export async function openIncoming(given: string, library: Library, options: LibraryOptions): Promise<Incoming> {
  const context: CheckContext = {
    targets: withApp(options.targets ?? []),
    builtIns: library.builtIns,
    catalog: EMPTY_CATALOG,
    helpersBeside: () => library.workspace.catalog.all('skill'),
  }
  const { judgement, viewpoint, fingerprint, holdings } = await examine([given], { ...options, context, split: true })
  const diagnostics = judgement.diagnostics.filter((diagnostic) => !isInstalled(diagnostic, library))
  const preview = toPreview({ ...judgement, diagnostics }, { ...viewpoint, settingsOf: () => library.settings })
  const isFolder = preview.source === 'folder'
  return {
    preview: await withInspection(preview, holdings(), options),
    candidates: judgement.candidates,
    obstacles: blockersOf(preview.diagnostics, 'receive'),
    leftBehind: leftBehind(isFolder ? toEnginePath(given) : preview.root, isFolder, judgement),
    fingerprint: fingerprint(),
  }
}

/** Whether a diagnostic calls a name unknown that the library has. */
function isInstalled({ code, subject = '' }: Diagnostic, library: Library): boolean {
  if (code === unknownSkill.code) return library.skillsNamed(subject).length > 0
  return code === unknownConnector.code && library.workspace.catalog.named('connector', subject).length > 0
}
