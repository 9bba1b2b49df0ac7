import { type CheckContext, EMPTY_CATALOG } from '../core/package'
import type { TaskControl } from '../core/task'
import { DiskFile } from '../files/disk-file'
import { digestOf } from '../files/file-tree'
import { baseName, parentOf, relativePath, toEnginePath } from '../files/paths'
import { archiveContents } from '../inspection/archive-contents'
import type { Holdings } from '../inspection/contents'
import { folderContents } from '../inspection/folder-contents'
import { judgeArchive } from '../judging/judge-archive'
import type { Judgement } from '../judging/judgement'
import { isReadableFolder } from '../workspace/check'
import { isMarkerName } from '../workspace/discovery'
import { Workspace, type WorkspaceOptions } from '../workspace/workspace'
import type { LayoutOptions } from './lay-out'
import { pack } from './pack'
import { findSources } from './sources'
import type { Viewpoint } from './to-preview'

/** An archive, or the archive that some folders would give, with what the app will make of it. */
export interface Examined {
  judgement: Judgement
  viewpoint: Viewpoint
  /** Stands for all its content. */
  fingerprint: () => unknown
  holdings: () => Holdings
}

export interface ExamineOptions extends WorkspaceOptions, TaskControl, Pick<LayoutOptions, 'split' | 'each' | 'into'> {
  /** In place of what the settings beside it say. */
  context?: CheckContext
}

/** Several paths are folders whose Skills make one bundle. An archive goes by the settings of the folder where it lies. */
export async function examine(paths: readonly [string, ...string[]], options: ExamineOptions = {}): Promise<Examined> {
  const path = toEnginePath(paths[0])
  if (paths.length > 1 || isReadableFolder(paths[0]) || isMarkerName(baseName(path))) {
    const found = findSources(paths, options)
    const { folder, context, settingsOf } = { ...found, context: options.context ?? found.context }
    const { judgement } = await pack({ ...found, context }, options)
    return {
      judgement,
      viewpoint: {
        path: folder,
        source: 'folder',
        targets: context.targets,
        settingsOf,
        excluded: found.excluded,
        isReview: true,
      },
      fingerprint: () =>
        judgement.candidates.map(({ report, tree }) => [relativePath(folder, report.path), digestOf(tree())]),
      holdings: () => holdingsOf(judgement),
    }
  }
  const workspace = new Workspace(options)
  const settings = workspace.settings.forFolder(parentOf(path))
  const targets = options.targets ?? settings.targetsFor(path)
  const context = options.context ?? { targets, builtIns: settings.builtIns, catalog: EMPTY_CATALOG }
  const { listed, ...judgement } = await judgeArchive(path, context, options)
  // Settings with a fault are ignored, and the archive may then be judged for the wrong hosts.
  if (!options.context) judgement.diagnostics.push(...workspace.generalDiagnostics())
  return {
    judgement,
    holdings: () => (listed ? archiveContents(listed) : { count: 0, packages: [], gaps: [] }),
    viewpoint: { path, source: 'archive', targets: context.targets, settingsOf: () => settings, isReview: true },
    fingerprint: () => new DiskFile(path).digest(),
  }
}

function holdingsOf({ candidates }: Judgement): Holdings {
  const outermost = candidates.filter(({ report }) => report.owner === undefined && report.cause !== 'copy')
  const packages = outermost.flatMap(({ report, tree }) =>
    folderContents(report.kind === 'skill' ? 'skill' : 'specialist', tree()),
  )
  return { count: packages.length, packages, gaps: [] }
}
