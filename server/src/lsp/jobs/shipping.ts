import { toEnginePath } from '../../files/paths'
import type { EnvironmentFormat } from '../../inspection/environment'
import type { Comparison, InspectionReport } from '../../inspection/inspection-types'
import type { PackageRequest } from '../../shipping/plan'
import type { EntryText, PackageOutcome, PackagePlanSummary, Preview } from '../../shipping/preview-types'
import type { Job, JobContext } from './job'

type PackageParams = Omit<PackageRequest, 'buffers'>

interface PreviewParams extends Pick<PackageParams, 'targets' | 'split' | 'each' | 'folder'> {
  path: string
  /** Only these, which lie under `path`, are previewed. */
  paths?: [string, ...string[]]
}

export const SHIPPING_JOBS = {
  /** A folder is read with the editor's unsaved text. */
  async preview({ path, paths, targets, split, each, folder }: PreviewParams, context: JobContext): Promise<Preview> {
    const { preview } = await import('../../shipping/preview')
    const { budgetsOfHosts } = await import('../../shipping/to-preview')
    const into = each ? toEnginePath(folder ?? path) : undefined
    const found = await preview(paths ?? path, { targets, split, each, into, buffers: context.buffers }, context)
    return { ...found, budgets: budgetsOfHosts(found) }
  },

  /** Writes nothing, so that an editor can ask before it replaces a file. */
  async planPackage(params: PackageParams, context: JobContext): Promise<PackagePlanSummary> {
    const { planPackageAtHome } = await import('../../library/plan-package')
    return (await planPackageAtHome(params, context)).summary
  },

  /** Packs the files as they are saved. Cancelling leaves nothing behind. */
  async package(params: PackageParams & { replace?: boolean }, context: JobContext): Promise<PackageOutcome> {
    const { planPackageAtHome } = await import('../../library/plan-package')
    const { applyPlan } = await import('../../shipping/write-archives')
    return applyPlan(await planPackageAtHome(params, context), { ...context, replace: params.replace ?? false })
  },

  /** `path` is a diagnostic's `file`: `bundle.zip!/audit/SKILL.md`, or `bundle.zip!/audit.zip!/SKILL.md`. */
  async readArchiveEntry({ path }: { path: string }): Promise<EntryText> {
    const { readEntryText } = await import('../../shipping/preview')
    return readEntryText(path)
  },

  /** The bytes of a picture in an archive, in base64. */
  async readArchivePicture({ path }: { path: string }): Promise<string> {
    const { readEntry } = await import('../../archive/read-entry')
    return (await readEntry(path)).read().toString('base64')
  },

  /** Compares two folders or archives. A folder is read with the editor's unsaved text. */
  async compare(
    { before, after }: { before: string; after: string },
    context: JobContext,
  ): Promise<Comparison & { notes: string }> {
    const { comparePaths } = await import('../../shipping/inspect-path')
    const { releaseNotes } = await import('../../inspection/release-notes')
    const comparison = await comparePaths(before, after, context)
    return { ...comparison, notes: releaseNotes(comparison) }
  },

  /** The text of a `requirements.txt` or a conda `environment.yml`. */
  async environment({ report, format }: { report: InspectionReport; format: EnvironmentFormat }): Promise<string> {
    return (await import('../../inspection/environment')).environmentText(report, format)
  },
} satisfies Record<string, Job>
