import type { Diagnostic } from '../core/diagnostic'
import type { Catalog, Identity } from '../core/package'
import { SourceText } from '../core/source-text'
import type { Target } from '../core/target'
import { statOrNothing } from '../files/disk-file'
import { type FileTree, digestOf } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'
import { ancestry, joinPath, parentOf, withinAny } from '../files/paths'
import { DiskView } from '../files/select-files'
import { RELEASE_NAME } from '../marketplace/release-config'
import { type CheckChoices, checkPackage, targetsAt } from './check-package'
import { MAX_PACKAGES, discoverAll } from './discover-all'
import { type Discovered, type PackageLocation, type Searcher, isLoneFile, isPackage } from './discovery'
import { type Entry, type Outline, type PackageResult, type Report, detached } from './entry'
import { loadPackage, selectPackageFiles } from './load-package'
import { NameIndex } from './name-index'
import { Overlay } from './overlay'
import { PeerIndex } from './peer-index'
import { SearchFaults } from './search-faults'
import { type Settings, SettingsFinder, applySettings } from './settings'

export interface WorkspaceOptions extends CheckChoices {
  /** Unsaved text, by engine path. */
  buffers?: Iterable<[string, string | Buffer]>
}

/** How far a search has come. */
export interface SearchStep {
  done: number
  total: number
}

/** Brings one package that a search has found into the workspace. */
export type Reader = (location: PackageLocation) => void

/** The packages under some folders, their names, and the result of checking each. */
export class Workspace {
  readonly overlay: Overlay
  readonly settings: SettingsFinder
  /** The paths of packages that have no current result. */
  readonly stale = new Set<string>()
  readonly catalog: Catalog
  readonly #entries = new Map<string, Entry>()
  readonly #index = new NameIndex()
  readonly #peers = new PeerIndex()
  readonly #searchFaults = new SearchFaults()
  #searches = 0

  constructor(private readonly options: WorkspaceOptions = {}) {
    this.overlay = new Overlay(options.buffers)
    this.settings = new SettingsFinder(this.overlay.open)
    const isComplete = (): boolean => this.#searches === 0
    this.catalog = {
      get complete() {
        return isComplete()
      },
      all: (kind) => this.#index.all(kind),
      named: (kind, name) => this.#index.named(kind, name),
      describedAs: (description) => this.#peers.describedAs(description),
      documentOf: (name) => this.#documentOf(name),
      sameContent: (path, otherPath) => this.#sameContent(path, otherPath),
    }
  }

  searcher(view = new DiskView()): Searcher {
    return { folders: view.folders, settings: this.settings, open: this.overlay.open }
  }

  /** Brings what is known under the roots up to date with the disk. It yields often, so that a caller can pause. */
  *search(
    under: string | readonly string[],
    searched: readonly string[] = [under].flat(),
    view = new DiskView(),
    readerOf: (all: PackageLocation[]) => Reader = () => (location) => this.add(location, view),
  ): Generator<SearchStep | undefined> {
    const roots = [under].flat()
    const isUnder = withinAny(roots)
    const unseen = new Set([...this.#entries.keys()].filter(isUnder))
    this.forgetSearchFaults(isUnder)
    this.#searches++
    try {
      const all = yield* discoverAll(roots, this.searcher(view), searched)
      const read = readerOf(all.flatMap(({ found }) => (isPackage(found) ? found : [])).slice(0, MAX_PACKAGES))
      for (const [done, { found, root }] of all.entries()) {
        unseen.delete(found.path)
        if (!this.#take(found, root, read)) break
        yield { done, total: all.length }
      }
      for (const path of unseen) this.remove(path)
    } finally {
      this.#searches--
      // What was checked meanwhile saw only a part of the names.
      this.#staleSpecialists()
      for (const path of this.#peers.packagesWithHelpers()) this.stale.add(path)
    }
  }

  forgetSearchFaults(isCovered: (path: string) => boolean): void {
    this.#searchFaults.forget(isCovered)
  }

  #take(found: Discovered, root: string, read: Reader): boolean {
    if (found.kind === 'unreadable') this.#searchFaults.unreadable(found.path, found.cause)
    else if (found.kind === 'misnamed') this.#searchFaults.misnamed(found.path)
    else if (this.#entries.size < MAX_PACKAGES || this.#entries.has(found.path)) read(found)
    else {
      this.#searchFaults.tooMany(root, MAX_PACKAGES)
      return false
    }
    return true
  }

  /** Reads a package from the disk, for the first time or again. */
  add(location: PackageLocation, view = new DiskView()): Outline {
    const known = this.#entries.get(location.path)
    const entry: Entry = { location, identities: known?.identities ?? [], shape: known?.shape }
    this.#entries.set(location.path, entry)
    this.#reload(entry, view, known?.savedTree)
    // A Specialist reads the Skills that it lists. It is checked again when one is saved, and not at each keystroke.
    for (const { path, skills } of known ? this.#index.all('specialist') : [])
      if (entry.identities.some(({ name }) => skills.includes(name))) this.stale.add(path)
    return { identities: entry.identities, shape: entry.shape }
  }

  /** Takes a new package as another workspace has read it. */
  adopt(location: PackageLocation, { identities, shape }: Outline): void {
    const entry: Entry = { location, identities: [], shape }
    this.#entries.set(location.path, entry)
    // The faults of its settings file are reported from here.
    this.settingsOf(location)
    this.#rename(entry, identities)
    this.stale.delete(location.path)
  }

  remove(path: string): void {
    const entry = this.#entries.get(path)
    if (!entry) return
    this.#rename(entry, [])
    this.#entries.delete(path)
    this.stale.delete(path)
  }

  /** Lays unsaved content over a file, or with `undefined` takes it away. */
  setContent(path: string, content: string | Buffer | undefined): void {
    this.overlay.set(path, content)
    for (const at of ancestry(path)) {
      const entry = this.#entries.get(at)
      if (entry) this.#reload(entry)
    }
  }

  locations(): PackageLocation[] {
    return [...this.#entries.values()].map(({ location }) => location)
  }

  has(path: string): boolean {
    return this.#entries.has(path)
  }

  /** The innermost package that `path` is, or lies in. A bundled Skill's is its Specialist. */
  packageAt(path: string): PackageLocation | undefined {
    return this.packagesAt(path)[0]
  }

  /** Innermost first: a template may lie inside a Specialist. */
  packagesAt(path: string): PackageLocation[] {
    return [...ancestry(path)].flatMap((at) => this.#entries.get(at)?.location ?? [])
  }

  /** A package's files, with unsaved text laid over them. */
  treeOf(path: string): FileTree | undefined {
    const entry = this.#entries.get(path)
    return entry && this.#loaded(entry).tree
  }

  settingsOf({ kind, path }: PackageLocation): Settings {
    return this.settings.forFolder(isLoneFile(kind) ? parentOf(path) : path)
  }

  targetsOf(location: PackageLocation): readonly Target[] {
    return targetsAt(location, this.settingsOf(location), this.options)
  }

  /** The last result, even a stale one, without checking again. */
  lastResult(path: string): PackageResult | undefined {
    return this.#entries.get(path)?.result
  }

  check(path: string): PackageResult {
    const entry = this.#entries.get(path)
    if (!entry) return { packages: [], diagnostics: [], silenced: [], found: [] }
    if (entry.result && !this.stale.has(path)) return entry.result
    return (entry.result = detached(this.#run(entry, (kind, name) => this.#index.named(kind, name, path))))
  }

  /** Checks a package for another workspace to `accept`, and keeps nothing. */
  report(path: string): Report {
    const asked: Report['asked'] = []
    const entry = this.#entries.get(path)
    const named: Catalog['named'] = (kind, name) => {
      const holders = this.#index.named(kind, name)
      asked.push([kind, name, holders.length])
      return holders
    }
    return { path, asked, result: entry && this.#run(entry, named) }
  }

  /** Takes the result of a package that was adopted. It is stale if a name that it asked for has turned up since. */
  accept({ path, asked, result }: Report): void {
    const entry = this.#entries.get(path)
    if (entry) entry.result = result
    for (const [kind, name, count] of asked)
      if (this.#index.named(kind, name, path).length !== count) this.stale.add(path)
  }

  /** The faults of settings files, and of the search itself. */
  generalDiagnostics(): Diagnostic[] {
    const ofSettings = this.settings
      .found()
      .flatMap((settings) => applySettings(settings.diagnostics, settings).diagnostics)
    return [...ofSettings, ...this.#searchFaults.shownUnder(this.settings)]
  }

  #run(entry: Entry, named: Catalog['named']): PackageResult {
    const { location } = entry
    const [settings, catalog] = [this.settingsOf(location), { ...this.catalog, named }]
    const result = checkPackage(location, this.#loaded(entry), { settings, catalog, choices: this.options })
    this.stale.delete(location.path)
    this.#release(entry)
    return result
  }

  #loaded(entry: Entry, view?: DiskView, previous?: FileTree): LoadedPackage {
    const savedTree = (): FileTree => (entry.savedTree ??= selectPackageFiles(entry.location.path, { view, previous }))
    return (entry.loaded ??= loadPackage(entry.location, this.overlay, savedTree))
  }

  #release(entry: Entry): void {
    if (!this.overlay.coversAnyOf(entry.location.path)) entry.savedTree = entry.loaded = undefined
  }

  #reload(entry: Entry, view?: DiskView, previous?: FileTree): void {
    entry.loaded = entry.digest = undefined
    const { identities, tree } = this.#loaded(entry, view, previous)
    const shapeBefore = entry.shape
    entry.shape = [...tree.files.values()].map(({ size }) => size).join()
    this.stale.add(entry.location.path)
    this.#rename(entry, detached(identities), shapeBefore)
  }

  /** Swaps a package's identities, and marks the packages whose diagnostics may depend on it. */
  #rename(entry: Entry, identities: Identity[], shapeBefore?: string): void {
    const before = entry.identities
    entry.identities = identities
    // A Specialist's submission is checked against the package beside it.
    const release = joinPath(parentOf(entry.location.path), RELEASE_NAME)
    if (entry.location.kind === 'specialist' && this.#entries.has(release)) this.stale.add(release)
    for (const path of [...this.#index.replace(before, identities), ...this.#peers.replace(before, identities)])
      if (this.#entries.has(path)) this.stale.add(path)
    const summary = (of: Identity[]): string =>
      JSON.stringify(of.map((identity) => ({ ...identity, nameRange: null, description: null })))
    const isRenamed = summary(before) !== summary(identities)
    for (const { kind, name } of [...before, ...identities]) {
      for (const { path } of this.#index.named(kind, name)) {
        const namesake = this.#entries.get(path)
        // Otherwise the two differed and still do, so typing in one does not have the other checked again.
        if (namesake && (isRenamed || [shapeBefore, entry.shape].includes(namesake.shape))) this.stale.add(path)
      }
    }
    if (this.#searches === 0 && isRenamed) this.#staleSpecialists()
  }

  #staleSpecialists(): void {
    for (const { path } of this.#index.all('specialist')) this.stale.add(path)
  }

  #documentOf(name: string): SourceText | undefined {
    const file = this.#index.named('skill', name).find(({ owner }) => !owner)?.file
    return file && statOrNothing(file) ? new SourceText(file, this.overlay.open(file).decode()) : undefined
  }

  #sameContent(path: string, otherPath: string): boolean {
    const [a, b] = [this.#entries.get(path), this.#entries.get(otherPath)]
    return a !== undefined && b !== undefined && a.shape === b.shape && this.#digest(a) === this.#digest(b)
  }

  #digest(entry: Entry): string {
    if (entry.digest !== undefined) return entry.digest
    entry.digest = digestOf(this.#loaded(entry).tree)
    if (!this.stale.has(entry.location.path)) this.#release(entry)
    return entry.digest
  }
}
