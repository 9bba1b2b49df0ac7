import { lstatSync } from 'node:fs'
import { posix } from 'node:path'
import type { Diagnostic } from '../core/diagnostic'
import type { TaskControl } from '../core/task'
import { statOrNothing } from '../files/disk-file'
import { joinPath, parentOf, toEnginePath } from '../files/paths'
import { hostShape } from '../judging/rules/host-shape'
import { overBudget } from '../judging/rules/over-budget'
import type { WorkspaceOptions } from '../workspace/workspace'
import { type PlannedArchive, pack } from './pack'
import type { PackagePlanSummary } from './preview-types'
import { refusalToWrite } from './refusal'
import { findSources } from './sources'
import { toPreview } from './to-preview'

export interface PackageRequest extends WorkspaceOptions {
  /** One Skill, one Specialist, or folders whose Skills make a bundle. */
  paths: string[]
  /** The archive to write, or a folder for it. Without it, the default name in `folder`. */
  output?: string
  /** Without it, beside a single package, or else in the folder that holds the paths. */
  folder?: string
  /** Write as many bundles as the budgets need: `name-1.zip`, `name-2.zip`, … */
  split?: boolean
}

export interface PackagePlan {
  summary: PackagePlanSummary
  archives: (PlannedArchive & { path: string })[]
}

/** Says what would be written and what the app would make of it. It writes nothing. */
export async function planPackage(request: PackageRequest, control: TaskControl = {}): Promise<PackagePlan> {
  const given = request.output === undefined ? undefined : toEnginePath(request.output)
  const isFolder = given !== undefined && (/[\\/]$/.test(request.output ?? '') || statOrNothing(given)?.isDirectory())
  const output = isFolder ? undefined : given

  const sources = findSources(request.paths, request)
  const { judgement, fileName, archives } = await pack(sources, { ...control, output, split: request.split })
  const { folder, context, settingsOf } = sources
  const preview = toPreview(judgement, { path: folder, source: 'folder', targets: context.targets, settingsOf })

  const beside = sources.roots.includes(folder) ? parentOf(folder) : folder
  const first = output ?? joinPath(given ?? toEnginePath(request.folder ?? beside), fileName)
  const refusal = refusalToWrite(preview)
  const isRefused = refusal !== null
  const placed = (isRefused ? [] : archives).map((archive, index) => ({
    ...archive,
    path: archives.length === 1 ? first : numbered(first, index + 1),
  }))
  const isOfTheBundle = ({ code }: Diagnostic): boolean => code === overBudget.code || code === hostShape.code
  return {
    archives: placed,
    summary: {
      preview,
      fileName,
      refusal,
      canSplit: isRefused && preview.shape === 'bundle' && !request.split && preview.blockers.every(isOfTheBundle),
      archives: placed.map(({ path, holds, content }) => ({
        path,
        holds,
        fileCount: content.length,
        exists: isTaken(path),
      })),
    },
  }
}

function numbered(path: string, number: number): string {
  const extension = posix.extname(path)
  return `${path.slice(0, path.length - extension.length)}-${number}${extension}`
}

/** A link that leads nowhere takes its name too. */
function isTaken(path: string): boolean {
  return statOrNothing(parentOf(path))?.isDirectory() === true && !!lstatSync(path, { throwIfNoEntry: false })
}
