import { Refusal } from '../../core/errors'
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
import type { Job } from './job'

const pending = (params: object): Promise<never> =>
  Promise.reject(new Refusal(`This is not built yet: ${JSON.stringify(params)}`))

/** Each action has a plan that writes nothing, and takes that plan's revision. Unsaved text counts in all of them. */
export const LIBRARY_JOBS = {
  /** To show a difference, open `installed` as a file and `incoming` through `readArchiveEntry`. */
  planImport: (params: ImportRequest): Promise<ImportPlanSummary> => pending(params),
  import: (params: ImportRequest & Required<Expectation>): Promise<ImportOutcome> => pending(params),
  planExport: (params: ExportRequest): Promise<ExportPlanSummary> => pending(params),
  exportSpecialist: (params: ExportRequest & ExportTarget & Required<Expectation>): Promise<ExportOutcome> =>
    pending(params),
  planRemoval: (params: SpecialistRequest): Promise<RemovalPlanSummary> => pending(params),
  removeSpecialist: (params: SpecialistRequest & Required<Expectation>): Promise<RemovalOutcome> => pending(params),
} satisfies Record<string, Job>
