import { lstatSync } from 'node:fs'
import { posix } from 'node:path'
import type { Diagnostic } from '../core/diagnostic'
import { UsageError } from '../core/errors'
import type { TaskControl } from '../core/task'
import { statOrNothing } from '../files/disk-file'
import { baseName, joinPath, parentOf, toEnginePath } from '../files/paths'
import { shapesFor } from '../judging/host-shape'
import { hostShape } from '../judging/rules/host-shape'
import { overBudget } from '../judging/rules/over-budget'
import { isArchiveName } from '../open-science/listing'
import type { WorkspaceOptions } from '../workspace/workspace'
import { earlierArchives, ignoredSkills, packedArchives } from './cautions'
import { CHECKSUMS_NAME, listedArchives } from './checksums'
import { offerLicence } from './licence-offer'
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
  /** Write `<name>.zip` for each Skill, and their checksums. `output` is then a folder. */
  each?: boolean
  /** Put a copy of the repository's licence in each package that has none. */
  addLicence?: boolean
}

export interface PackagePlan {
  summary: PackagePlanSummary
  archives: (PlannedArchive & { path: string })[]
}

/** Says what would be written and what the app would make of it. It writes nothing. */
export async function planPackage(request: PackageRequest, control: TaskControl = {}): Promise<PackagePlan> {
  const given = request.output === undefined ? undefined : toEnginePath(request.output)
  const found = given === undefined ? undefined : statOrNothing(given)
  if (request.each && given !== undefined && (found ? !found.isDirectory() : isArchiveName(given)))
    throw new UsageError(`One archive for each Skill needs a folder to go in, and ${baseName(given)} names a file.`)
  const isFolder = request.each || /[\\/]$/.test(request.output ?? '') || found?.isDirectory()
  const output = isFolder ? undefined : given

  const { sources, cautions } = offerLicence(findSources(request.paths, request), !!request.addLicence)
  const { folder, context, settingsOf } = sources
  const beside = sources.roots.includes(folder) ? parentOf(folder) : folder
  const into = given ?? toEnginePath(request.folder ?? beside)
  const layout = { output, into, split: request.split, each: request.each }
  const { judgement, fileName, archives } = await pack(sources, { ...control, ...layout })
  const preview = toPreview(judgement, { path: folder, source: 'folder', targets: context.targets, settingsOf })
  preview.cautions.push(...cautions(), ...ignoredSkills(sources.roots, request.paths, folder))

  const first = output ?? joinPath(into, fileName)
  function pathOf({ holds, extension }: PlannedArchive, index: number): string {
    if (request.each && extension) return joinPath(into, `${holds[0]}${extension}`)
    return archives.length === 1 ? first : numbered(first, index + 1)
  }
  const checksums = joinPath(into, CHECKSUMS_NAME)
  const isBundle = preview.shape === 'bundle' && !request.each
  const refusal = refusalToWrite(preview)
  const isRefused = refusal !== null
  const placed = (isRefused ? [] : archives).map((archive, index) => ({
    ...archive,
    path: pathOf(archive, index),
  }))
  const earlier = request.each ? listedArchives(checksums) : request.split ? [...bundlesAt(first)] : []
  const names = placed.map(({ path }) => baseName(path))
  if (!isRefused) preview.cautions.push(...earlierArchives(earlier, names), ...packedArchives(archives, fileName))
  const isOfTheBundle = ({ code }: Diagnostic): boolean => code === overBudget.code || code === hostShape.code
  return {
    archives: placed,
    summary: {
      preview,
      fileName,
      refusal,
      canSplit: isRefused && isBundle && !request.split && preview.blockers.every(isOfTheBundle),
      suitsEach: isBundle && shapesFor(context.targets).some(({ oneSkillOnly }) => oneSkillOnly),
      checksums: request.each && !isRefused ? { path: checksums, exists: isTaken(checksums) } : null,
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

/** The names of the bundles that earlier runs into `path` have left, split or whole. */
function* bundlesAt(path: string): Generator<string> {
  if (isTaken(path)) yield baseName(path)
  for (let number = 1; isTaken(numbered(path, number)); number++) yield baseName(numbered(path, number))
}

/** A link that leads nowhere takes its name too. */
function isTaken(path: string): boolean {
  return statOrNothing(parentOf(path))?.isDirectory() === true && !!lstatSync(path, { throwIfNoEntry: false })
}
