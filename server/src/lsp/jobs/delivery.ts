import { addSkills, previewAddition } from '../../library/add'
import type {
  AddRequest,
  Applied,
  CopyPlanSummary,
  InstallPlanSummary,
  InstallRequest,
  PlaceSummary,
  UninstallPlanSummary,
  UninstallRequest,
} from '../../library/delivery-types'
import { installSkills, previewInstall } from '../../library/install'
import { listPlaces, previewUninstall, uninstallSkills } from '../../library/uninstall'
import type { Job, JobContext } from './job'

export const DELIVERY_JOBS = {
  installPlaces: ({ projects }: { projects: string[] }): PlaceSummary[] => listPlaces(projects),
  planInstall: (params: InstallRequest, context: JobContext): Promise<InstallPlanSummary> =>
    previewInstall(params, context),
  install: (params: InstallRequest, context: JobContext): Promise<InstallPlanSummary & Applied> =>
    installSkills(params, context),
  planUninstall: (params: UninstallRequest): UninstallPlanSummary => previewUninstall(params),
  uninstall: (params: UninstallRequest, context: JobContext): Promise<UninstallPlanSummary & Applied> =>
    uninstallSkills(params, context),
  planAdd: (params: AddRequest, context: JobContext): Promise<CopyPlanSummary> => previewAddition(params, context),
  add: (params: AddRequest, context: JobContext): Promise<CopyPlanSummary & Applied> => addSkills(params, context),
} satisfies Record<string, Job>
