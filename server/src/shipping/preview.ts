import { readEntry } from '../archive/read-entry'
import { plural } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import type { TaskControl } from '../core/task'
import { hasUtf16Mark } from '../files/encoding'
import { MAX_TEXT_BYTES } from '../files/tree-file'
import type { Holdings } from '../inspection/contents'
import { type ExamineOptions, examine } from './examine'
import { inspectHoldings } from './inspect-path'
import type { EntryText, Preview } from './preview-types'
import { toPreview } from './to-preview'

/** What importing an archive will do, or importing the archive that one folder or several would give. */
export async function preview(
  paths: string | [string, ...string[]],
  options: ExamineOptions = {},
  control: TaskControl = {},
): Promise<Preview> {
  const { judgement, viewpoint, holdings } = await examine(typeof paths === 'string' ? [paths] : paths, {
    ...options,
    ...control,
  })
  return withInspection(toPreview(judgement, viewpoint), holdings(), control)
}

/** Adds what the packages need and signal. A signal changes no verdict, but the summary points to it. */
export async function withInspection(preview: Preview, holdings: Holdings, control: TaskControl): Promise<Preview> {
  const inspection = await inspectHoldings(holdings, control)
  const count = inspection.packages.reduce((sum, { signals }) => sum + signals.length, 0)
  const pointer = count > 0 ? ` ${plural(count, 'place is', 'places are')} worth reading first.` : ''
  return { ...preview, inspection, summary: preview.summary + pointer }
}

/** A file inside an archive, for an editor to show. Masking keeps every position. */
export async function readEntryText(path: string): Promise<EntryText> {
  const file = await readEntry(path)
  const { text } = file.decode()
  const isBinary = text.includes('\0') && !hasUtf16Mark(file.read(2))
  return { text: isBinary ? null : maskSecrets(text), size: file.size, isCut: file.size > MAX_TEXT_BYTES }
}
