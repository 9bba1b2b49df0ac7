import { readdirSync, statSync } from 'node:fs'
import { type Diagnostic, compareDiagnostics, compareText } from '../core/diagnostic'
import { UsageError, causeOf } from '../core/errors'
import { lazy } from '../core/lazy'
import type { TaskControl } from '../core/task'
import { ancestry, baseName, joinPath, parentOf, toEnginePath, withinAny } from '../files/paths'
import { DiskView } from '../files/select-files'
import { SKILL_RULES } from '../skill/rules'
import { type PackageLocation, enclosingPackage, isMisnamed } from './discovery'
import type { PackageResult } from './entry'
import { sharingReader, startThread } from './second-thread'
import { type Reader, Workspace, type WorkspaceOptions } from './workspace'

/** A workspace opened on some paths, and the part of it that they ask about. */
export interface Scope {
  workspace: Workspace
  covers: (path: string) => boolean
}

export interface ScopeOptions extends WorkspaceOptions, TaskControl {
  /** The file to run on a second thread. Without it, or with unsaved text, all is checked on this one. */
  program?: string
}

/** Throws a `UsageError` that names the path as the user gave it. */
export function isReadableFolder(path: string): boolean {
  try {
    if (!statSync(path).isDirectory()) return false
    readdirSync(path)
    return true
  } catch (error) {
    throw new UsageError(`${path} cannot be read: ${causeOf(error)}.`)
  }
}

/** A folder stands for the packages under it, and a file for the package that it belongs to. */
export function openScope(paths: readonly string[], choices: ScopeOptions = {}): Scope {
  const given = paths.map((path) => ({ isFolder: isReadableFolder(path), path: toEnginePath(path) }))
  const options = { ...choices, named: given.map(({ path }) => path) }
  const workspace = new Workspace(options)
  const folders = given.flatMap(({ isFolder, path }) => (isFolder ? path : []))
  const view = new DiskView()
  // A SKILL.md.txt outside any package is reported by a search of its folder. Nothing else there is asked about.
  const misnamed = given.flatMap(({ isFolder, path }) =>
    !isFolder && isMisnamed(baseName(path)) && !enclosingPackage(path, workspace.searcher(view)) ? path : [],
  )
  openFolders(workspace, [...new Set([...folders, ...misnamed.map(parentOf)])], view, options)
  const owners = given.flatMap(({ isFolder, path }) => (isFolder ? [] : openFile(workspace, path, view)))
  return { workspace, covers: withinAny([...folders, ...misnamed, ...owners]) }
}

function openFolders(workspace: Workspace, folders: string[], view: DiskView, options: ScopeOptions): void {
  const searcher = workspace.searcher(view)
  const parts = folders.map((folder) => ({ folder, above: enclosingPackage(folder, searcher) }))
  const roots = parts.flatMap(({ folder, above }) => {
    const isBundled =
      above?.kind === 'specialist' && [folder, parentOf(folder)].includes(joinPath(above.path, 'skills'))
    return isBundled ? [] : folder
  })
  for (const step of workspace.search(roots, folders, view, (all) => readerOf(all, workspace, view, options)))
    if (step) options.onProgress?.({ label: 'Checking', done: step.done, total: step.total })
  // A part of a package, such as its references/, is checked as that part.
  const holders = lazy(() => new Set(workspace.locations().flatMap(({ path }) => [...ancestry(path)])))
  for (const { folder, above } of parts) {
    if (above && !workspace.has(above.path) && !holders().has(folder)) workspace.add(above, view)
  }
}

/** In Skills times rules. For less work than this, a second thread starts too late to save a tenth of the time. */
const WORK_OF_A_THREAD = 10_000

/** A Skill that is checked at once need not be held in memory. It is checked again if a later name concerns it. */
function readerOf(locations: PackageLocation[], workspace: Workspace, view: DiskView, options: ScopeOptions): Reader {
  const { program, buffers, targets, rules, named } = options
  const work = locations.filter(({ kind }) => kind === 'skill').length * (rules ?? SKILL_RULES).length
  const isShared = program !== undefined && !buffers && work > WORK_OF_A_THREAD
  const seat = isShared && startThread(program, { locations, choices: { targets, rules, named } })
  if (seat) return sharingReader(workspace, view, seat, locations.length)
  return (location) => {
    workspace.add(location, view)
    if (location.kind === 'skill') workspace.check(location.path)
  }
}

/** Returns the package that the file stands for, if any. */
function openFile(workspace: Workspace, file: string, view: DiskView): string[] {
  if (/\.(zip|skill)$/i.test(file))
    throw new UsageError(`${baseName(file)} is an archive. Use "skillwright preview" for it.`)
  const owner = enclosingPackage(file, workspace.searcher(view))
  if (!owner) workspace.settings.forFolder(parentOf(file))
  else if (!workspace.has(owner.path)) workspace.add(owner, view)
  return owner ? [owner.path] : []
}

export type ScopeResult = Omit<PackageResult, 'silenced'>

export function checkScope({ workspace, covers }: Scope): ScopeResult {
  const results = workspace.locations().map(({ path }) => workspace.check(path))
  const diagnostics = results
    .flatMap((result) => result.diagnostics)
    .filter(({ file, unfinished }) => unfinished || covers(file))
  return {
    packages: results
      .flatMap((result) => result.packages)
      .filter(({ path }) => covers(path))
      .sort((a, b) => compareText(a.path, b.path)),
    diagnostics: [...diagnostics, ...workspace.generalDiagnostics()].sort(compareDiagnostics).filter(isNoRepeat),
    found: results.flatMap((result) => result.found),
  }
}

/** An ignore file that cannot be read stops the check of every package below it, and is one fault. */
function isNoRepeat(diagnostic: Diagnostic, index: number, sorted: Diagnostic[]): boolean {
  const previous = sorted[index - 1]
  return !diagnostic.unfinished || !previous || compareDiagnostics(previous, diagnostic) !== 0
}
