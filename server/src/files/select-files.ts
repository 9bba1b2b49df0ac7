import { type Dirent, type Stats, realpathSync, statSync } from 'node:fs'
import { causeOf, codeOf } from '../core/errors'
import { lazy } from '../core/lazy'
import { DiskFile } from './disk-file'
import type { FileTree, IgnoreLine, Omission, TreeFault } from './file-tree'
import { FolderReader } from './folder-reader'
import { IGNORE_FILES, type IgnoreRules, InheritedIgnores } from './ignore-rules'
import { unwantedBecause } from './litter'
import { isWithin, joinPath, toEnginePath } from './paths'
import type { TreeFile } from './tree-file'

/** Four times what a Skill may hold. Past it, the walk stops. */
export const MAX_WALKED_ENTRIES = 65_536

/** What one look at the disk shares between packages. */
export class DiskView {
  readonly folders = new FolderReader()
  readonly ignores = new InheritedIgnores(this.folders)
}

export interface Selection {
  view?: DiskView
  /** Files that make the folder a package, which no ignore rule takes out. */
  isEssential?: (path: string) => boolean
  /** Whether an absolute path is an archive written from this package. */
  isOutput?: (file: string) => boolean
  /** An earlier tree of the same folder. Its unchanged files keep what was learnt from them. */
  previous?: FileTree
}

interface Visit {
  folder: string
  rules: IgnoreRules
  ignoredBy?: IgnoreLine
  /** The real paths of the linked folders that led here. */
  via: readonly string[]
}

/** The one selector: `check`, `preview` and `package` all see a folder through it. */
export function selectFiles(root: string, selection: Selection = {}): FileTree {
  const { view = new DiskView(), isEssential, isOutput, previous } = selection
  const files = new Map<string, TreeFile>()
  const omitted: Omission[] = []
  const faults: TreeFault[] = []
  const realRoot = lazy(() => realPathOf(root))
  let walked = 0

  function walk(visit: Visit): void {
    const absolute = joinPath(root, visit.folder)
    const entries = view.folders.list(absolute)
    for (const entry of entries) {
      if (IGNORE_FILES.includes(entry.name) && !entry.isDirectory())
        visit.rules = visit.rules.with(absolute, entry.name)
    }
    for (const entry of entries) {
      if (++walked > MAX_WALKED_ENTRIES) return
      const path = joinPath(visit.folder, entry.name)
      try {
        take(entry, path, visit)
      } catch (error) {
        faults.push({ path, kind: faultKind(error, entry), detail: causeOf(error) })
      }
    }
  }

  function take(entry: Dirent, path: string, visit: Visit): void {
    const absolute = joinPath(root, path)
    const isFolder = entry.isDirectory()
    const ruling = isEssential?.(path) ? 'kept' : (visit.rules.judge(absolute, isFolder) ?? visit.ignoredBy)
    const unwanted = isOutput?.(absolute) ? 'output' : unwantedBecause(entry.name)
    if (unwanted && !(unwanted === 'dependencies' && ruling === 'kept')) {
      omitted.push({ path, isFolder, reason: unwanted })
    } else if (ruling && ruling !== 'kept') {
      leaveOut({ path, isFolder, reason: 'ignored', ignoredBy: ruling }, visit)
    } else if (isFolder) {
      walk({ folder: path, rules: visit.rules, via: visit.via })
    } else if (entry.isSymbolicLink()) {
      follow(path, visit)
    } else {
      add(path, statSync(absolute))
    }
  }

  function leaveOut(omission: Omission, visit: Visit): void {
    const [fileCount, omittedCount] = [files.size, omitted.length]
    if (omission.isFolder && visit.rules.canBringBack) {
      walk({ ...visit, folder: omission.path, ignoredBy: omission.ignoredBy })
    }
    if (files.size === fileCount) omitted.splice(omittedCount, Infinity, omission)
  }

  function follow(path: string, visit: Visit): void {
    const target = realPathOf(joinPath(root, path))
    if (!isWithin(realRoot(), target)) return void faults.push({ path, kind: 'link-outside' })
    const stats = statSync(target)
    if (!stats.isDirectory()) return add(path, stats)
    const isLoop = visit.via.includes(target) || isWithin(target, realPathOf(joinPath(root, visit.folder)))
    if (isLoop) faults.push({ path, kind: 'link-loop' })
    else walk({ ...visit, folder: path, via: [...visit.via, target] })
  }

  function add(path: string, stats: Stats): void {
    if (!stats.isFile()) return void faults.push({ path, kind: 'unreadable', detail: 'it is not an ordinary file' })
    const known = previous?.files.get(path)
    files.set(
      path,
      known instanceof DiskFile && known.matches(stats) ? known : new DiskFile(joinPath(root, path), stats),
    )
  }

  walk({ folder: '', rules: view.ignores.above(root), via: [] })
  if (walked > MAX_WALKED_ENTRIES) faults.push({ path: '', kind: 'too-many' })
  return { root, files, omitted, faults, onDisk: true }
}

export const realPathOf = (path: string): string => toEnginePath(realpathSync.native(path))

function faultKind(error: unknown, entry: Dirent): TreeFault['kind'] {
  if (codeOf(error) === 'ELOOP') return 'link-loop'
  return entry.isSymbolicLink() && codeOf(error) === 'ENOENT' ? 'link-broken' : 'unreadable'
}
