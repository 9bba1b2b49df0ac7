import type { BuiltIns } from '../core/built-ins'
import { compareText, isError } from '../core/diagnostic'
import { Refusal, UsageError } from '../core/errors'
import { lazy } from '../core/lazy'
import type { IdentityOf } from '../core/package'
import type { TaskControl } from '../core/task'
import type { FileTree } from '../files/file-tree'
import { baseName, isWithin, joinPath, parentOf, relativePath, toEnginePath } from '../files/paths'
import { DiskView, type Selection } from '../files/select-files'
import { type Destination, withoutOwnArchives } from '../judging/own-archives'
import { isReadableFolder } from '../workspace/check'
import { folderKind, isMarkerName } from '../workspace/discovery'
import { selectPackageFiles } from '../workspace/load-package'
import type { Settings } from '../workspace/settings'
import { Workspace, type WorkspaceOptions } from '../workspace/workspace'
import { isOccupied, skillHome, specialistHome, unfinishedWarnings } from './locations'
import { type Lock, type SpecialistRecord, readLock } from './lock-file'
import { compareVersions } from './versions'

export type LibraryOptions = WorkspaceOptions & TaskControl
export type InstalledSpecialist = IdentityOf<'specialist'>

/** One look at the packages under a folder, with unsaved text laid over them. */
export class Library {
  readonly root: string
  readonly lock: Lock
  readonly settings: Settings
  readonly builtIns: BuiltIns
  readonly workspace: Workspace
  readonly specialists: InstalledSpecialist[]
  readonly view = new DiskView()
  readonly #bundled = lazy(() => {
    const byOwner = new Map<string | undefined, Map<string, string>>()
    for (const { owner, path } of this.workspace.catalog.all('skill'))
      byOwner.set(owner, (byOwner.get(owner) ?? new Map<string, string>()).set(baseName(path), path))
    return byOwner
  })

  /** A folder that is not there is an empty library. */
  constructor(given: string, options: WorkspaceOptions) {
    this.root = toEnginePath(given)
    this.workspace = new Workspace(options)
    this.lock = readLock(this.root)
    if (isOccupied(this.root)) Array.from(this.workspace.search(this.root))
    this.settings = this.settingsIn(this.root)
    this.builtIns = this.settings.builtIns
    this.specialists = this.workspace.catalog.all('specialist').sort((a, b) => compareText(a.path, b.path))
  }

  /** For a plan, which takes no lock and moves no file. */
  static read(given: string, options: WorkspaceOptions): Library {
    return new Library(libraryFolder(given), options)
  }

  /** What every plan for this library must say. */
  get warnings(): string[] {
    return unfinishedWarnings(this.root)
  }

  /** Settings that are ignored would protect no Skill, and know no more built-ins. The library's own always count. */
  settingsFault(folders: readonly string[] = []): string | undefined {
    const fault = [this.root, ...folders].flatMap((folder) => this.settingsIn(folder).diagnostics).find(isError)
    return fault && `${this.relative(fault.file)} must be mended first. ${fault.message}`
  }

  settingsIn(folder: string): Settings {
    return this.workspace.settings.forFolder(folder)
  }

  relative(path: string): string {
    return relativePath(this.root, path) || '.'
  }

  /** What would be packed from a folder. */
  filesOf(path: string, destination?: Destination): FileTree {
    const tree = this.select(path)
    const kind = this.workspace.has(path) && this.workspace.packageAt(path)?.kind
    return kind === 'skill' || kind === 'specialist' ? withoutOwnArchives(tree, kind, destination) : tree
  }

  select(path: string, selection?: Selection): FileTree {
    return this.workspace.overlay.apply(selectPackageFiles(path, { view: this.view, ...selection }))
  }

  /** The folders of the Skills of this name that no Specialist bundles. The first is the one that counts. */
  skillsNamed(name: string, lastExported?: string): string[] {
    const paths = this.workspace.catalog.named('skill', name).flatMap(({ path, owner }) => (owner ? [] : path))
    return this.#preferring(paths, [this.lock.skills.get(name)?.path, skillHome(name), lastExported])
  }

  /** Of versions that lie side by side: the imported one, or else the highest. */
  specialistWithId(id: string): InstalledSpecialist | undefined {
    const found = this.specialists
      .filter((specialist) => specialist.id === id)
      .sort((a, b) => compareVersions(b.version, a.version))
    const paths = found.map(({ path }) => path)
    const [path] = this.#preferring(paths, [this.lock.specialists.get(id)?.path, specialistHome(id)])
    return found.find((specialist) => specialist.path === path)
  }

  /** The Specialist in a folder, which may lie outside the library. */
  specialistAt(given: string): InstalledSpecialist {
    const isFolder = isReadableFolder(given)
    const path =
      !isFolder && isMarkerName(baseName(toEnginePath(given))) ? parentOf(toEnginePath(given)) : toEnginePath(given)
    if (!this.workspace.has(path) && folderKind(path, this.workspace.searcher(this.view)) === 'specialist') {
      this.workspace.add({ kind: 'specialist', path }, this.view)
    }
    const found = this.workspace.catalog.all('specialist').find((specialist) => specialist.path === path)
    if (!found) throw new Refusal(`${baseName(path)} is not the folder of a Specialist.`)
    return found
  }

  /** What the lock file says of this very folder, even if it has been moved since. */
  recordOf({ id, path }: InstalledSpecialist): SpecialistRecord | undefined {
    return id !== null && this.specialistWithId(id)?.path === path ? this.lock.specialists.get(id) : undefined
  }

  ownedBy(specialist: InstalledSpecialist): string[] {
    return Object.keys(this.recordOf(specialist)?.skills ?? {})
  }

  /** The folders of the Skills in a Specialist's own `skills/`, by name. */
  bundledBy({ path }: InstalledSpecialist): ReadonlyMap<string, string> {
    return this.#bundled().get(path) ?? new Map()
  }

  /** The Specialists that count on the library's Skill of this name, having no copy of their own. */
  usersOf(name: string): InstalledSpecialist[] {
    return this.specialists.filter(
      (specialist) =>
        (specialist.skills.includes(name) || this.ownedBy(specialist).includes(name)) &&
        !this.bundledBy(specialist).has(name),
    )
  }

  holds(path: string): boolean {
    return path !== this.root && isWithin(this.root, path)
  }

  #preferring(paths: string[], preferred: (string | undefined)[]): string[] {
    const first = preferred.flatMap((path) => (path === undefined ? [] : joinPath(this.root, path)))
    return [...new Set([...first.filter((path) => paths.includes(path)), ...paths])]
  }
}

export function libraryFolder(given: string): string {
  if (!isReadableFolder(given)) throw new UsageError(`${given} is a file. A library is a folder.`)
  return toEnginePath(given)
}
