import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { mayBeTemplate } from '../connector/recognize'
import { statOrNothing } from '../files/disk-file'
import { IGNORE_FILES } from '../files/ignore-rules'
import { SETTINGS_NAME } from '../files/own-names'
import { ancestry, baseName, isWithin, parentOf, relativePath, withinAny } from '../files/paths'
import {
  type PackageLocation,
  SKIPPED_FOLDERS,
  enclosingPackage,
  isCountedElsewhere,
  isLoneFile,
  isMarkerName,
  isMisnamed,
  loneFileAt,
} from './discovery'
import type { PackageResult } from './entry'
import { FolderWatcher } from './folder-watcher'
import { Workspace } from './workspace'

/** Background work gives way this often, which bounds how long a keystroke can wait for it. */
const SLICE_MILLISECONDS = 4
/** After work, it rests for as long as that took, up to this. What comes in meanwhile is then taken in one go. */
const MAX_REST_MILLISECONDS = 200

const restAfter = (start: number): number => Math.min(performance.now() - start, MAX_REST_MILLISECONDS)

/** Keeps a workspace current while folders, files and unsaved text change. Open files come first. */
export class LiveWorkspace {
  readonly workspace = new Workspace()
  /** Called with a package whose result is new, or that is gone. */
  onResult: (path: string) => void = () => undefined
  /** Called when files have been read from the disk again, with a test for them. */
  onSearched: (isCovered: (path: string) => boolean) => void = () => undefined
  /** Called when no work is left. */
  onSettled: () => void = () => undefined
  onFailure: (error: unknown) => void = () => undefined

  #roots: string[] = []
  readonly #open = new Set<string>()
  readonly #toWatch = new Set<string>()
  readonly #toSearch = new Set<string>()
  readonly #reported = new Map<string, PackageResult>()
  readonly #edits = new Map<string, string | undefined>()
  readonly #watcher = new FolderWatcher(
    (path) => this.fileChanged(path),
    (folder) => this.workspace.packageAt(folder) !== undefined,
  )
  #working: Promise<void> | undefined
  #restsUntil = 0
  #restFromEdits: NodeJS.Timeout | undefined

  get roots(): readonly string[] {
    return this.#roots
  }

  /** Resolves once every change so far has been taken in. */
  async settled(): Promise<void> {
    while (this.#working) await this.#working
  }

  setRoots(roots: string[]): void {
    for (const root of roots.filter((each) => !this.#roots.includes(each))) {
      this.#toWatch.add(root)
      this.#toSearch.add(root)
    }
    this.#roots = roots
    this.#watcher.release((folder) => this.#rootOf(folder) === undefined)
    this.#dropStrays()
    this.#work()
  }

  /** Reads everything from the disk again, since a watcher can miss a change. */
  rescan(): void {
    // Settings may lie above the roots.
    const tops = [...this.#roots, ...this.#open].map((path) => [...ancestry(path)].at(-1) ?? path)
    for (const top of new Set(tops)) this.workspace.settings.forget(top)
    for (const path of [...this.#roots, ...this.#open]) this.#searchUnder(path)
    this.#work()
  }

  /** A file was opened or changed in the editor. `text` is undefined while it has no unsaved edits. */
  edit(path: string, text: string | undefined): void {
    this.#edits.set(path, text)
    if (!this.#restFromEdits) this.checkEdits()
  }

  /** Checks the latest text of each edited file. The versions that it has superseded are never checked. */
  checkEdits(): void {
    if (this.#edits.size === 0) return
    const start = performance.now()
    for (const [path, text] of this.#edits) if (this.#edits.delete(path)) this.#takeEdit(path, text)
    this.#work()
    clearTimeout(this.#restFromEdits)
    const resume = (): void => {
      this.#restFromEdits = undefined
      this.checkEdits()
    }
    const rest = restAfter(start)
    this.#restFromEdits = rest > SLICE_MILLISECONDS ? setTimeout(resume, rest) : undefined
  }

  close(path: string): void {
    this.#edits.delete(path)
    this.#open.delete(path)
    this.workspace.setContent(path, undefined)
    this.#dropStrays()
    this.fileChanged(path)
  }

  /** A file or folder was created, changed or deleted. A folder's event stands for all that lies beneath it. */
  fileChanged(path: string): void {
    if (/\/(\.git|\.skillwright)\//.test(path)) return
    const name = baseName(path)
    if (this.#isSearched(path)) this.#toWatch.add(path)
    if (name === SETTINGS_NAME) this.#settingsChanged(path)
    else if (IGNORE_FILES.includes(name) || name === '.git') this.#searchUnder(parentOf(path))
    else this.#searchUnder(isMarkerName(name) || isMisnamed(name) ? parentOf(path) : path)
    this.#work()
  }

  #takeEdit(path: string, text: string | undefined): void {
    const isNew = !this.#open.has(path)
    this.#open.add(path)
    this.workspace.setContent(path, text)
    if (baseName(path) === SETTINGS_NAME) this.#settingsChanged(path)
    if (isNew || mayBeTemplate(path)) this.#adopt(path)
    const location = this.workspace.packageAt(path)
    if (!location) return
    // A file that was just opened or saved may differ from what was read of it before.
    if (isNew || text === undefined) this.workspace.add(location)
    this.#check(location.path)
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
    if (isLoneFile(known?.kind) && !loneFileAt(file, searcher)) this.workspace.remove(file)
    if (known && !again && !mayBeTemplate(file)) return
    const found = this.#outermost(enclosingPackage(file, searcher))
    if (!found || this.#isExcluded(found.path) || (this.#rootOf(file) !== undefined && !this.#isSearched(file))) return
    if (isCountedElsewhere(found.path, searcher, this.#roots)) return
    if (again || !this.workspace.has(found.path)) this.workspace.add(found)
  }

  /** Within a root, a package inside another is one of its resources, as a search would find. */
  #outermost(location: PackageLocation | undefined): PackageLocation | undefined {
    const root = location && this.#rootOf(location.path)
    if (!location || root === undefined || isLoneFile(location.kind) || location.path === root) return location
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
    const result = this.workspace.check(path)
    if (result === this.#reported.get(path)) return
    this.#reported.set(path, result)
    this.onResult(path)
  }

  #work(): void {
    this.#working ??= this.#runInSlices().catch((error: unknown) => {
      this.#working = undefined
      this.onFailure(error)
    })
  }

  async #runInSlices(): Promise<void> {
    do {
      const rest = this.#restsUntil - performance.now()
      await (rest > 0 ? sleep(rest) : nextTurn())
      const start = performance.now()
      let until = start + SLICE_MILLISECONDS
      for (const steps = this.#steps(); !steps.next().done;) {
        if (performance.now() < until) continue
        await nextTurn()
        until = performance.now() + SLICE_MILLISECONDS
      }
      if (this.#toSearch.size === 0 && this.workspace.stale.size === 0) this.onSettled()
      this.#restsUntil = performance.now() + restAfter(start)
    } while (this.#toSearch.size > 0 || this.workspace.stale.size > 0)
    this.#working = undefined
  }

  *#steps(): Generator<unknown> {
    const { workspace } = this
    // Watching comes before searching, so that no change falls between the two.
    for (const path of this.#toWatch) if (this.#toWatch.delete(path)) yield* this.#watcher.follow(path)
    const scopes = [...this.#toSearch].filter(
      (path) => ![...ancestry(path)].some((at) => at !== path && this.#toSearch.has(at)),
    )
    this.#toSearch.clear()
    if (scopes.length > 0) yield* this.#search(scopes)
    for (const path of workspace.stale) {
      this.#check(path)
      yield
    }
    // A hover or a quick fix may have checked a package before its turn.
    for (const { path } of workspace.locations()) if (!workspace.stale.has(path)) this.#check(path)
    for (const path of this.#reported.keys()) {
      if (workspace.has(path)) continue
      this.#reported.delete(path)
      this.onResult(path)
    }
  }

  /** It goes through the known packages once, however many scopes there are. */
  *#search(scopes: string[]): Generator<unknown> {
    const { workspace } = this
    const isCovered = withinAny(scopes)
    const folders = new Set(scopes.filter((scope) => statOrNothing(scope)?.isDirectory() && !this.#isExcluded(scope)))
    // A folder that came or went may have carried settings with it.
    const withSettings = workspace.settings
      .found()
      .flatMap(({ file }) => (file && isCovered(file) ? parentOf(file) : []))
    for (const folder of [...folders, ...withSettings]) workspace.settings.forget(folder)
    const others = scopes.filter((scope) => !folders.has(scope))
    const isGone = withinAny(others)
    workspace.forgetSearchFaults(isGone)
    for (const { path } of others.length > 0 ? workspace.locations() : []) if (isGone(path)) workspace.remove(path)
    for (const path of others.filter(mayBeTemplate)) {
      const found = !this.#isExcluded(path) && loneFileAt(path, workspace.searcher())
      if (found) workspace.add(found)
      yield
    }
    if (folders.size > 0) yield* workspace.search([...folders], this.#roots)
    // A template under an unusual name is known only while it is open.
    for (const file of this.#open) if (isCovered(file)) this.#adopt(file)
    if (scopes.some((scope) => this.#rootOf(scope) === undefined)) this.#dropStrays()
    this.onSearched(isCovered)
  }
}
