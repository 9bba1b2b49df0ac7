import { setImmediate as nextTurn } from 'node:timers/promises'
import { mayBeTemplate } from '../connector/recognize'
import { statOrNothing } from '../files/disk-file'
import { IGNORE_FILES } from '../files/ignore-rules'
import { ancestry, baseName, isWithin, parentOf, relativePath } from '../files/paths'
import { type PackageLocation, SKIPPED_FOLDERS, enclosingPackage, isMarkerName, isTemplateAt } from './discovery'
import { SETTINGS_NAME } from './settings'
import { Workspace } from './workspace'

/** Background work gives way this often, which bounds how long a keystroke can wait for it. */
const SLICE_MILLISECONDS = 4

/** Keeps a workspace current while folders, files and unsaved text change. Open files come first. */
export class LiveWorkspace {
  readonly workspace = new Workspace()
  /** Called with a package whose result is new, or that is gone. */
  onResult: (path: string) => void = () => undefined
  /** Called with a file or folder that has been read from the disk again. */
  onSearched: (path: string) => void = () => undefined
  /** Called when no work is left. */
  onSettled: () => void = () => undefined
  onFailure: (error: unknown) => void = () => undefined

  #roots: string[] = []
  readonly #open = new Set<string>()
  readonly #toSearch = new Set<string>()
  readonly #reported = new Set<string>()
  #working: Promise<void> | undefined

  get roots(): readonly string[] {
    return this.#roots
  }

  /** Resolves once every change so far has been taken in. */
  async settled(): Promise<void> {
    while (this.#working) await this.#working
  }

  setRoots(roots: string[]): void {
    for (const root of roots) if (!this.#roots.includes(root)) this.#toSearch.add(root)
    this.#roots = roots
    this.#dropStrays()
    this.#work()
  }

  /** A file was opened or changed in the editor. `text` is undefined while it has no unsaved edits. */
  edit(path: string, text: string | undefined): void {
    const isNew = !this.#open.has(path)
    this.#open.add(path)
    this.workspace.setContent(path, text)
    if (baseName(path) === SETTINGS_NAME) this.#settingsChanged(path)
    if (isNew || mayBeTemplate(path)) this.#adopt(path)
    const location = this.workspace.packageAt(path)
    // The file may just have been saved, so what was read of it before is out of date.
    if (location && text === undefined) this.workspace.add(location)
    if (location) this.#check(location.path)
    // Watchers miss some changes, such as those in nested folders made at once, so opening a file looks again.
    if (location && isNew) this.#searchUnder(location.path)
    this.#work()
  }

  close(path: string): void {
    this.#open.delete(path)
    this.workspace.setContent(path, undefined)
    this.#dropStrays()
    this.fileChanged(path)
  }

  /** A file or folder was created, changed or deleted. A folder's event stands for all that lies beneath it. */
  fileChanged(path: string): void {
    if (/\/(\.git|\.skillwright)\//.test(path)) return
    const name = baseName(path)
    if (name === SETTINGS_NAME) this.#settingsChanged(path)
    else if (IGNORE_FILES.includes(name) || name === '.git') this.#searchUnder(parentOf(path))
    else this.#searchUnder(isMarkerName(name) ? parentOf(path) : path)
    this.#work()
  }

  #settingsChanged(file: string): void {
    this.workspace.settings.forget(parentOf(file))
    this.#searchUnder(parentOf(file))
  }

  #searchUnder(path: string): void {
    const holder = [...ancestry(path)].findLast((at) => this.workspace.has(at))
    const scope = holder ?? path
    if (holder !== undefined || this.#isSearched(scope)) this.#toSearch.add(scope)
    else for (const root of this.#roots) if (isWithin(scope, root)) this.#toSearch.add(root)
    for (const file of this.#open) if (isWithin(scope, file) && !this.#isSearched(file)) this.#adopt(file, true)
  }

  #rootOf(path: string): string | undefined {
    return this.#roots.find((root) => isWithin(root, path))
  }

  /** Whether a search of the roots would come to `path`. */
  #isSearched(path: string): boolean {
    const root = this.#rootOf(path)
    if (root === undefined) return false
    return (
      !relativePath(root, path)
        .split('/')
        .some((name) => SKIPPED_FOLDERS.has(name)) && !this.#isExcluded(path)
    )
  }

  #isExcluded(path: string): boolean {
    return this.workspace.settings.forFolder(parentOf(path)).excludes(path, statOrNothing(path)?.isDirectory() ?? false)
  }

  /** Finds an open file's package from below, so that it need not wait for a search, or lie in any root. */
  #adopt(file: string, again = false): void {
    const searcher = this.workspace.searcher()
    const known = this.workspace.packageAt(file)
    if (known?.kind === 'connector' && !isTemplateAt(file, searcher)) this.workspace.remove(file)
    if (known && !again && !mayBeTemplate(file)) return
    const found = this.#outermost(enclosingPackage(file, searcher))
    if (!found || this.#isExcluded(found.path) || (this.#rootOf(file) !== undefined && !this.#isSearched(file))) return
    if (again || !this.workspace.has(found.path)) this.workspace.add(found)
  }

  /** Within a root, a package inside another is one of its resources, as a search would find. */
  #outermost(location: PackageLocation | undefined): PackageLocation | undefined {
    const root = location && this.#rootOf(location.path)
    if (!location || root === undefined || location.kind === 'connector' || location.path === root) return location
    const outer = enclosingPackage(location.path, this.workspace.searcher())
    const isResource = outer && isWithin(root, outer.path) && !/(^|\/)\./.test(relativePath(outer.path, location.path))
    return isResource ? this.#outermost(outer) : location
  }

  #dropStrays(): void {
    for (const { path } of this.workspace.locations()) {
      if (this.#rootOf(path) === undefined && ![...this.#open].some((file) => isWithin(path, file)))
        this.workspace.remove(path)
    }
  }

  #check(path: string): void {
    this.workspace.check(path)
    this.#reported.add(path)
    this.onResult(path)
  }

  #work(): void {
    this.#working ??= this.#runInSlices().catch((error: unknown) => {
      this.#working = undefined
      this.onFailure(error)
    })
  }

  async #runInSlices(): Promise<void> {
    const steps = this.#steps()
    for (;;) {
      await nextTurn()
      const until = performance.now() + SLICE_MILLISECONDS
      do {
        if (!steps.next().done) continue
        this.#working = undefined
        return this.onSettled()
      } while (performance.now() < until)
    }
  }

  *#steps(): Generator<unknown> {
    const { workspace } = this
    while (this.#toSearch.size > 0 || workspace.stale.size > 0) {
      const [next] = this.#toSearch
      if (next !== undefined) {
        const scope = [...ancestry(next)].findLast((at) => this.#toSearch.has(at)) ?? next
        for (const path of this.#toSearch) if (isWithin(scope, path)) this.#toSearch.delete(path)
        yield* this.#search(scope)
        this.onSearched(scope)
        continue
      }
      for (const path of workspace.stale) {
        this.#check(path)
        yield
        if (this.#toSearch.size > 0) break
      }
    }
    for (const path of this.#reported) {
      if (workspace.has(path)) continue
      this.#reported.delete(path)
      this.onResult(path)
    }
  }

  *#search(scope: string): Generator<unknown> {
    const { workspace } = this
    // A folder that came or went may have carried settings with it.
    workspace.settings.forget(scope)
    if (statOrNothing(scope)?.isDirectory() && !this.#isExcluded(scope)) yield* workspace.search(scope, this.#roots)
    else {
      for (const { path } of workspace.locations()) if (isWithin(scope, path)) workspace.remove(path)
      const isTemplate = mayBeTemplate(scope) && !this.#isExcluded(scope) && isTemplateAt(scope, workspace.searcher())
      if (isTemplate) workspace.add({ kind: 'connector', path: scope })
    }
    // A template under an unusual name is known only while it is open.
    for (const file of this.#open) if (isWithin(scope, file)) this.#adopt(file)
    if (this.#rootOf(scope) === undefined) this.#dropStrays()
  }
}
