import { FileSource } from '../archive/byte-source'
import { UnreadableArchive } from '../archive/directory'
import { Pacer } from '../archive/pacer'
import { readListing } from '../archive/read-listing'
import { PastLimit } from '../archive/unpacker'
import { formatLimit } from '../core/budget'
import { builtInsWith } from '../core/built-ins'
import { UsageError } from '../core/errors'
import { formatCount, quotePath } from '../core/phrases'
import type { TaskControl } from '../core/task'
import { baseName, parentOf, relativePath, toEnginePath } from '../files/paths'
import { DiskView } from '../files/select-files'
import { archiveContents } from '../inspection/archive-contents'
import { comparing, summarizeChanges } from '../inspection/compare'
import type { Contents, Holdings } from '../inspection/contents'
import { folderContents } from '../inspection/folder-contents'
import { inspecting } from '../inspection/inspect'
import type { Comparison, InspectionReport } from '../inspection/inspection-types'
import { withoutOwnArchives } from '../judging/own-archives'
import { releaseWith } from '../open-science/release'
import { isReadableFolder } from '../workspace/check'
import { MAX_PACKAGES } from '../workspace/discover-all'
import { type PackageLocation, discover, isMarkerName } from '../workspace/discovery'
import { selectPackageFiles } from '../workspace/load-package'
import { Workspace, type WorkspaceOptions } from '../workspace/workspace'

type Options = Pick<WorkspaceOptions, 'buffers'> & TaskControl

export const inspectHoldings = (holdings: Holdings, control: TaskControl): Promise<InspectionReport> =>
  new Pacer(control).run('Inspecting', holdings.count, inspecting(holdings))

/** What each package in a folder or an archive needs and does. */
export const inspectPath = async (path: string, options: Options = {}): Promise<InspectionReport> =>
  inspectHoldings(await holdingsAt(path, options), options)

/** What differs between two folders or archives, package by package. */
export async function comparePaths(before: string, after: string, options: Options = {}): Promise<Comparison> {
  const [old, next] = [await holdingsAt(before, options), await holdingsAt(after, options)]
  const packages = await new Pacer(options).run(
    'Comparing',
    Math.max(old.count, next.count),
    comparing(old.packages, next.packages),
  )
  return {
    before: toEnginePath(before),
    after: toEnginePath(after),
    packages,
    summary: summarizeChanges(packages),
    gaps: [...old.gaps, ...next.gaps],
  }
}

async function holdingsAt(given: string, options: Options): Promise<Holdings> {
  const path = toEnginePath(given)
  if (isReadableFolder(given)) return folderHoldings(path, options)
  if (isMarkerName(baseName(path))) return folderHoldings(parentOf(path), options)
  const release = releaseWith(builtInsWith())
  const { archiveSize } = release.limits.bundle
  const source = new FileSource(path)
  if (source.size > archiveSize.limit)
    throw new UsageError(`${given} is larger than ${formatLimit(archiveSize)}, and was not read.`)
  try {
    return archiveContents(await readListing(path, source, release, options))
  } catch (error) {
    if (error instanceof UnreadableArchive) throw new UsageError(`${given} ${error.message}.`)
    if (error instanceof PastLimit)
      throw new UsageError(`Skillwright stops reading an archive ${error.message}, and ${given} exceeds that limit.`)
    throw error
  }
}

function folderHoldings(folder: string, options: Options): Holdings {
  const workspace = new Workspace(options)
  const view = new DiskView()
  const [found, gaps]: [PackageLocation[], string[]] = [[], []]
  // A folder's own settings may not hide its packages from whoever inspects it.
  for (const item of discover(folder, { ...workspace.searcher(view), ignoresExclusions: true })) {
    if (item?.kind === 'unreadable')
      gaps.push(`The folder ${quotePath(relativePath(folder, item.path))} could not be searched: ${item.cause}.`)
    else if (item?.kind === 'skill' || item?.kind === 'specialist') found.push(item)
    if (found.length > MAX_PACKAGES) throw new UsageError(`Skillwright stops at ${formatCount(MAX_PACKAGES)} packages.`)
  }
  function* packages(): Generator<Contents> {
    for (const { kind, path } of found) {
      const tree = workspace.overlay.apply(selectPackageFiles(path, { view }))
      const held = kind === 'skill' ? kind : 'specialist'
      yield* folderContents(held, withoutOwnArchives(tree, held))
    }
  }
  return { count: found.length, packages: packages(), gaps }
}
