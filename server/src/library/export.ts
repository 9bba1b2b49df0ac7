import { Refusal } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { statOrNothing } from '../files/disk-file'
import { baseName, joinPath, toEnginePath } from '../files/paths'
import { MANIFEST_NAME } from '../open-science/specialist-files'
import { writeArchives } from '../shipping/write-archives'
import { recordExport } from './export-records'
import { recoverLibrary } from './journal'
import { Library, type LibraryOptions, libraryFolder } from './library'
import type { Expectation, ExportOutcome, ExportPlanSummary, ExportRequest, ExportTarget } from './library-types'
import { isOccupied } from './locations'
import { type ExportPlan, planExport } from './plan-export'
import { STALE, refusalOf } from './revision'

/** `output` may name a folder, for the default name in it. */
function placeOf({ output, folder = '.' }: ExportTarget): { output: string } | { into: string } {
  const isFolder = output !== undefined && (/[\\/]$/.test(output) || statOrNothing(output)?.isDirectory())
  if (output === undefined || isFolder) return { into: toEnginePath(output ?? folder) }
  return { output: toEnginePath(output) }
}

export function archivePathOf(target: ExportTarget, fileName: string): string {
  const place = placeOf(target)
  return 'output' in place ? place.output : joinPath(place.into, fileName)
}

const plan = (library: Library, request: ExportRequest & ExportTarget, options: LibraryOptions): Promise<ExportPlan> =>
  planExport(library, request, { ...options, ...placeOf(request) })

export const previewExport = async (
  request: ExportRequest & ExportTarget,
  options: LibraryOptions = {},
): Promise<ExportPlanSummary> => (await plan(Library.read(request.library, options), request, options)).summary

export async function exportSpecialist(
  request: ExportRequest & ExportTarget & Expectation & { dryRun?: boolean },
  options: LibraryOptions = {},
): Promise<ExportOutcome> {
  if (!request.dryRun && recoverLibrary(libraryFolder(request.library)) === 'busy') {
    throw new Refusal('Another Skillwright is changing this library. Try again when it has finished.')
  }
  const library = Library.read(request.library, options)
  const planned = await plan(library, request, options)
  const { summary, archive, manifest, record } = planned
  const isStale = request.expect !== undefined && !planned.isCurrent(request.expect)
  const refused = isStale ? STALE : refusalOf(summary, undefined)
  if (refused || !archive || request.dryRun) return { ...summary, refused, written: null }

  const manifestFile = joinPath(summary.specialist.path, MANIFEST_NAME)
  const path = archivePathOf(request, summary.fileName)
  if (!request.replace && isOccupied(path)) {
    const message = `Nothing was written: ${baseName(path)} already exists.`
    return { ...summary, refused: { cause: 'exists', message }, written: null }
  }
  const [written = null] = await writeArchives([{ ...archive, path }], { ...options, replace: !!request.replace })
  // After the archive, so that an export that fails leaves the version as it was.
  if (manifest) writeAtomically(manifestFile, manifest, { replace: true })
  const warning = record && (await recordExport(library.root, summary.specialist.id ?? '', record))
  return { ...summary, warnings: summary.warnings.concat(warning ?? []), refused, written }
}
