import { EMPTY_CATALOG } from '../core/package'
import { maskSecrets } from '../core/secrets'
import type { TaskControl } from '../core/task'
import { baseName, parentOf, toEnginePath } from '../files/paths'
import { MAX_TEXT_BYTES } from '../files/tree-file'
import type { Judgement } from '../importer/judgement'
import { openArchive } from '../importer/open-archive'
import { readEntry } from '../importer/read-entry'
import { isReadableFolder } from '../workspace/check'
import { isMarkerName } from '../workspace/discovery'
import { Workspace, type WorkspaceOptions } from '../workspace/workspace'
import type { EntryText, Preview } from './preview-types'
import { toPreview } from './to-preview'

/** An archive's preview, and the candidates with their files. It goes by the settings of the folder where it lies. */
export async function previewArchive(
  given: string,
  options: WorkspaceOptions = {},
  control: TaskControl = {},
): Promise<{ preview: Preview; judgement: Judgement }> {
  const path = toEnginePath(given)
  const settings = new Workspace(options).settings.forFolder(parentOf(path))
  const targets = options.targets ?? settings.targetsFor(path)
  const judgement = await openArchive(path, { targets, builtIns: settings.builtIns, catalog: EMPTY_CATALOG }, control)
  return { judgement, preview: toPreview(judgement, { path, source: 'archive', targets, settingsOf: () => settings }) }
}

/** What importing an archive will do, or importing the archive that a folder would give. */
export async function preview(
  path: string,
  options: WorkspaceOptions = {},
  control: TaskControl = {},
): Promise<Preview> {
  if (!isReadableFolder(path) && !isMarkerName(baseName(toEnginePath(path))))
    return (await previewArchive(path, options, control)).preview
  const { planPackage } = await import('./plan')
  return (await planPackage({ ...options, paths: [path] }, control)).summary.preview
}

/** A file inside an archive, for an editor to show. Masking keeps every position. */
export async function readEntryText(path: string): Promise<EntryText> {
  const file = await readEntry(path)
  const { text, encoding } = file.decode()
  const isBinary = encoding !== 'utf-16' && text.includes('\0')
  return { text: isBinary ? null : maskSecrets(text), size: file.size, isCut: file.size > MAX_TEXT_BYTES }
}
