import { Refusal } from '../../core/errors'
import type { Target } from '../../core/target'
import type { EntryText, PackageOutcome, PackagePlanSummary, Preview } from '../../shipping/preview-types'
import type { Job } from './job'

interface PackageParams {
  /** One Skill, one Specialist, or folders whose Skills make a bundle. */
  paths: string[]
  /** The archive to write. Without it, the default name in `folder`. */
  output?: string
  /** Without it, beside a single package, or else in the first path. */
  folder?: string
  /** Write as many bundles as the budgets need: `name-1.zip`, `name-2.zip`, … */
  split?: boolean
  targets?: Target[]
}

const pending = (params: object): Promise<never> =>
  Promise.reject(new Refusal(`This is not built yet: ${JSON.stringify(params)}`))

export const SHIPPING_JOBS = {
  /** A folder is read with the editor's unsaved text. */
  preview: (params: { path: string; targets?: Target[] }): Promise<Preview> => pending(params),
  /** Writes nothing, so that an editor can ask before it replaces a file. */
  planPackage: (params: PackageParams): Promise<PackagePlanSummary> => pending(params),
  /** Packs the files as they are saved. Cancelling leaves nothing behind. */
  package: (params: PackageParams & { replace?: boolean }): Promise<PackageOutcome> => pending(params),
  /** `path` is a diagnostic's `file`: `bundle.zip!/audit/SKILL.md`, or `bundle.zip!/audit.zip!/SKILL.md`. */
  readArchiveEntry: (params: { path: string }): Promise<EntryText> => pending(params),
} satisfies Record<string, Job>
