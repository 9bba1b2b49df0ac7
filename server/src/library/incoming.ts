import type { Diagnostic } from '../core/diagnostic'
import { EMPTY_CATALOG } from '../core/package'
import { DiskFile } from '../files/disk-file'
import { type FileTree, digestOf } from '../files/file-tree'
import { baseName, relativePath, toEnginePath } from '../files/paths'
import type { Candidate, Judgement } from '../importer/judgement'
import { openArchive } from '../importer/open-archive'
import { withApp } from '../importer/specialist-candidates'
import { SkillPacker } from '../shipping/pack-skills'
import { packSpecialist } from '../shipping/pack-specialist'
import type { Preview } from '../shipping/preview-types'
import { findSources } from '../shipping/sources'
import { toPreview } from '../shipping/to-preview'
import { pathIgnored } from '../skill/rules/path-ignored'
import { unknownConnector } from '../specialist/rules/unknown-connector'
import { unknownSkill } from '../specialist/rules/unknown-skill'
import { isReadableFolder } from '../workspace/check'
import { isMarkerName } from '../workspace/discovery'
import { only } from './content'
import type { Library, LibraryOptions } from './library'
import { isGitPath } from './locations'

/** An archive, or the archive that a folder would give, as it arrives at a library. */
export interface Incoming {
  preview: Preview
  candidates: Candidate[]
  /** What stops a package although the app would take it, such as a secret or a damaged file. */
  obstacles: Diagnostic[]
  /** Stands for all its content. */
  fingerprint: unknown
}

export const filesToWrite = (candidate: Candidate): FileTree => only(candidate.tree(), (path) => !isGitPath(path))

export async function openIncoming(given: string, library: Library, options: LibraryOptions): Promise<Incoming> {
  const isFolder = isReadableFolder(given) || isMarkerName(baseName(toEnginePath(given)))
  const context = withApp({ targets: options.targets ?? [], builtIns: library.builtIns, catalog: EMPTY_CATALOG })
  let path = toEnginePath(given)
  let judgement: Judgement
  let fingerprint: unknown
  if (isFolder) {
    const sources = { ...findSources([given], options), context }
    const packing =
      sources.kind === 'specialist' ? packSpecialist(sources, options) : new SkillPacker(sources, options).pack()
    path = sources.folder
    judgement = (await packing).judgement
    fingerprint = judgement.candidates.map((found) => [relativePath(path, found.report.path), digestOf(found.tree())])
  } else {
    judgement = await openArchive(path, context, options)
    fingerprint = new DiskFile(path).digest()
  }
  const diagnostics = judgement.diagnostics.filter((diagnostic) => !isInstalled(diagnostic, library))
  const source = isFolder ? 'folder' : 'archive'
  const preview = toPreview(
    { ...judgement, diagnostics },
    { path, source, ...context, settingsOf: () => library.settings },
  )
  // A file that was left out is its sender's to mend, and does no harm to a library.
  const obstacles = preview.diagnostics.filter(({ blocksWriting, code }) => blocksWriting && code !== pathIgnored.code)
  return { preview, candidates: judgement.candidates, obstacles, fingerprint }
}

/** Whether a diagnostic calls a name unknown that the library has. */
function isInstalled({ code, subject = '' }: Diagnostic, library: Library): boolean {
  if (code === unknownSkill.code) return library.skillsNamed(subject).length > 0
  return code === unknownConnector.code && library.workspace.catalog.named('connector', subject).length > 0
}
