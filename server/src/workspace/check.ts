import { readdirSync, statSync } from 'node:fs'
import { compareDiagnostics, compareText } from '../core/diagnostic'
import { UsageError, causeOf } from '../core/errors'
import type { CheckResult } from '../core/package'
import type { TaskControl } from '../core/task'
import { baseName, isWithin, joinPath, parentOf, toEnginePath } from '../files/paths'
import { enclosingPackage } from './discovery'
import { Workspace, type WorkspaceOptions } from './workspace'

/** A workspace opened on some paths, and the part of it that they ask about. */
export interface Scope {
  workspace: Workspace
  covers: (path: string) => boolean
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
export function openScope(paths: readonly string[], options: WorkspaceOptions & TaskControl = {}): Scope {
  const workspace = new Workspace(options)
  const given = paths.map((path) => ({ isFolder: isReadableFolder(path), path: toEnginePath(path) }))
  const folders = given.flatMap(({ isFolder, path }) => (isFolder ? path : []))
  const covered = [...folders]
  for (const { isFolder, path } of given) {
    if (isFolder) openFolder(workspace, path, folders, options)
    else covered.push(...openFile(workspace, path))
  }
  return { workspace, covers: (path) => covered.some((folder) => isWithin(folder, path)) }
}

function openFolder(workspace: Workspace, folder: string, searched: string[], { onProgress }: TaskControl): void {
  const searcher = workspace.searcher()
  const above = enclosingPackage(folder, searcher)
  const isBundled = above?.kind === 'specialist' && [folder, parentOf(folder)].includes(joinPath(above.path, 'skills'))
  for (const step of isBundled ? [] : workspace.search(folder, searched)) {
    // A Skill that is checked at once need not be held in memory. It is checked again if a later name concerns it.
    if (step?.found.kind === 'skill') workspace.check(step.found.path)
    if (step) onProgress?.({ label: 'Checking', done: step.done, total: step.total })
  }
  // A part of a package, such as its references/, is checked as that part.
  if (above && !workspace.locations().some(({ path }) => isWithin(folder, path))) workspace.add(above)
}

/** Returns the package that the file stands for, if any. */
function openFile(workspace: Workspace, file: string): string[] {
  if (/\.(zip|skill)$/i.test(file))
    throw new UsageError(`${baseName(file)} is an archive. Use "skillwright preview" for it.`)
  const owner = enclosingPackage(file, workspace.searcher())
  if (owner) workspace.add(owner)
  else workspace.settings.forFolder(parentOf(file))
  return owner ? [owner.path] : []
}

export function checkScope({ workspace, covers }: Scope): CheckResult {
  const results = workspace.locations().map(({ path }) => workspace.check(path))
  const diagnostics = results
    .flatMap((result) => result.diagnostics)
    .filter(({ file, unfinished }) => unfinished || covers(file))
  return {
    packages: results
      .flatMap((result) => result.packages)
      .filter(({ path }) => covers(path))
      .sort((a, b) => compareText(a.path, b.path)),
    diagnostics: [...diagnostics, ...workspace.generalDiagnostics()].sort(compareDiagnostics),
  }
}
