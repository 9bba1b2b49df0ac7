import { exportSpecialist, previewExport } from '../../library/export'
import { importPackages, previewImport } from '../../library/import'
import type {
  Expectation,
  ExportOutcome,
  ExportPlanSummary,
  ExportRequest,
  ExportTarget,
  ImportOutcome,
  ImportPlanSummary,
  ImportRequest,
  RemovalOutcome,
  RemovalPlanSummary,
  SpecialistRequest,
} from '../../library/library-types'
import { previewRemoval, removeSpecialist } from '../../library/remove'
import type { Job, JobContext } from './job'

type Previewed<Request> = Request & Required<Expectation>

/** Each action has a plan that writes nothing, and takes that plan's revision. Unsaved text counts in all of them. */
export const LIBRARY_JOBS = {
  /** To show a difference, open `installed` as a file and `incoming` through `readArchiveEntry`. */
  planImport: (params: ImportRequest, context: JobContext): Promise<ImportPlanSummary> =>
    previewImport(params, context),
  import: (params: Previewed<ImportRequest>, context: JobContext): Promise<ImportOutcome> =>
    importPackages(params, context),
  planExport: (params: ExportRequest & ExportTarget, context: JobContext): Promise<ExportPlanSummary> =>
    previewExport(params, context),
  exportSpecialist: (params: Previewed<ExportRequest & ExportTarget>, context: JobContext): Promise<ExportOutcome> =>
    exportSpecialist(params, context),
  planRemoval: (params: SpecialistRequest, context: JobContext): RemovalPlanSummary => previewRemoval(params, context),
  removeSpecialist: (params: Previewed<SpecialistRequest>, context: JobContext): Promise<RemovalOutcome> =>
    removeSpecialist(params, context),
} satisfies Record<string, Job>
