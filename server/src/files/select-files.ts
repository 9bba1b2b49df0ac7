import { type Dirent, type Stats, realpathSync, statSync } from 'node:fs'
import { causeOf, codeOf } from '../core/errors'
import { lazy } from '../core/lazy'
import { DiskFile } from './disk-file'
import type { FileTree, IgnoreLine, Omission, TreeFault, UnreadIgnoreFile } from './file-tree'
import { FolderReader } from './folder-reader'
import { IGNORE_FILES, type IgnoreRules, InheritedIgnores } from './ignore-rules'
import { unwantedBecause } from './litter'
import { isWithin, joinPath, relativePath, toEnginePath } from './paths'
import type { TreeFile } from './tree-file'

/** Four times what a Skill may hold. Beyond it, the walk stops. */
export const MAX_WALKED_ENTRIES = 65_536
/** The entries of ignored folders are counted apart. They are only looked through for what a `!` line brings back. */
export const MAX_IGNORED_ENTRIES = 1_000_000

/** What one look at the disk shares between packages. */
export class DiskView {
  readonly folders = new FolderReader()
  readonly ignores = new InheritedIgnores()
}

export interface Selection {
  view?: DiskView
  /** Files that make the folder a package, which no ignore rule takes out. */
  isEssential?: (path: string) => boolean
  /** An earlier tree of the same folder. Its unchanged files keep what was learnt from them. */
  previous?: FileTree
}

interface Visit {
  folder: string
  rules: IgnoreRules
  isIgnored?: boolean
  /** The real paths of the linked folders that led here. */
  via: readonly string[]
}

/** The one selector: `check`, `preview` and `package` all see a folder through it. */
export function selectFiles(root: string, selection: Selection = {}): FileTree {
  const { view = new DiskView(), isEssential, previous } = selection
  const files = new Map<string, TreeFile>()
  const omitted: Omission[] = []
  const faults: TreeFault[] = []
  const realRoot = lazy(() => realPathOf(root))
  const unreadIgnores = new Set<UnreadIgnoreFile>()
  const nearlyIgnored = new Map<string, IgnoreLine>()
  /** Where each file that was reached through a link really lies. */
  const linked = new Map<string, string>()
  const walked = { packed: 0, ignored: 0 }
  const isOverLimit = (): boolean => walked.packed > MAX_WALKED_ENTRIES || walked.ignored > MAX_IGNORED_ENTRIES

  function walk(visit: Visit): void {
    const absolute = joinPath(root, visit.folder)
    const entries = view.folders.list(absolute)
    for (const entry of entries) {
      if (IGNORE_FILES.includes(entry.name) && !entry.isDirectory())
        visit.rules = visit.rules.with(joinPath(absolute, entry.name))
    }
    for (const unread of visit.rules.unread) unreadIgnores.add(unread)
    for (const entry of entries) {
      walked[visit.isIgnored ? 'ignored' : 'packed']++
      if (isOverLimit()) return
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
    const ruling = isEssential?.(path) ? 'kept' : visit.rules.judge(absolute, isFolder)
    const unwanted = unwantedBecause(entry.name)
    const nearMiss = !ruling && !unwanted && visit.rules.nearMiss(absolute, isFolder)
    if (nearMiss) nearlyIgnored.set(absolute, nearMiss)
    if (unwanted && !(unwanted === 'dependencies' && ruling === 'kept')) {
      omitted.push({ path, isFolder, reason: unwanted })
    } else if (ruling && ruling !== 'kept') {
      leaveOut({ path, isFolder, reason: 'ignored', ignoredBy: ruling }, visit)
    } else if (isFolder) {
      walk({ folder: path, rules: visit.rules.inside(absolute), via: visit.via })
    } else if (entry.isSymbolicLink()) {
      follow(path, visit)
    } else {
      add(path, statSync(absolute))
      if (visit.via.length > 0) linked.set(path, realPathOf(absolute))
    }
  }

  function leaveOut(omission: Omission, visit: Visit): void {
    const [fileCount, omittedCount] = [files.size, omitted.length]
    const absolute = joinPath(root, omission.path)
    // An ignored folder that cannot be listed is no fault.
    if (
      omission.isFolder &&
      visit.rules.mayBringBackFrom(absolute) &&
      view.folders.listOrNothing(absolute).length > 0
    ) {
      walk({
        folder: omission.path,
        rules: visit.rules.inside(absolute),
        via: visit.via,
        isIgnored: true,
      })
    }
    if (files.size === fileCount) omitted.splice(omittedCount, Infinity, omission)
  }

  function follow(path: string, visit: Visit): void {
    const target = realPathOf(joinPath(root, path))
    if (!isWithin(realRoot(), target)) return void faults.push({ path, kind: 'link-outside' })
    const stats = statSync(target)
    if (!stats.isDirectory()) {
      linked.set(path, target)
      return add(path, stats)
    }
    const isLoop = visit.via.includes(target) || isWithin(target, realPathOf(joinPath(root, visit.folder)))
    if (isLoop) faults.push({ path, kind: 'link-loop' })
    else walk({ folder: path, rules: visit.rules.inside(joinPath(root, path)), via: [...visit.via, target] })
  }

  function add(path: string, stats: Stats): void {
    if (!stats.isFile()) return void faults.push({ path, kind: 'unreadable', detail: 'it is not an ordinary file' })
    const known = previous?.files.get(path)
    files.set(
      path,
      known instanceof DiskFile && known.matches(stats) ? known : new DiskFile(joinPath(root, path), stats),
    )
  }

  /** A link must not bring in, under another name, what is left out under its own. */
  function dropLinksToLeftOut(): void {
    for (const [path, target] of linked) {
      const original = relativePath(realRoot(), target)
      if (files.has(original) || isEssential?.(path) || !files.delete(path)) continue
      faults.push({ path, kind: 'link-left-out', detail: original })
    }
  }

  walk({ folder: '', rules: view.ignores.above(root, view.folders.has(root, '.git')), via: [] })
  if (!isOverLimit()) dropLinksToLeftOut()
  else faults.push({ path: '', kind: walked.packed > MAX_WALKED_ENTRIES ? 'too-many' : 'too-many-ignored' })
  return { root, files, omitted, faults, unreadIgnores: [...unreadIgnores], nearlyIgnored, onDisk: true }
}

export const realPathOf = (path: string): string => toEnginePath(realpathSync.native(path))

function faultKind(error: unknown, entry: Dirent): TreeFault['kind'] {
  if (codeOf(error) === 'ELOOP') return 'link-loop'
  return entry.isSymbolicLink() && codeOf(error) === 'ENOENT' && !entry.name.includes('\uFFFD')
    ? 'link-broken'
    : 'unreadable'
}
