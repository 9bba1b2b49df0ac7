import { type Diagnostic, wholeFile } from '../core/diagnostic'
import { formatCount } from '../core/phrases'
import { checkFailed, diagnose } from '../core/rule'
import { parentOf } from '../files/paths'
import { misnamedFileAt } from './rules/document-misnamed'
import { type SettingsFinder, applySettings } from './settings'

/** What a search for packages met that belongs to no package. */
export class SearchFaults {
  readonly #byPath = new Map<string, Diagnostic>()

  unreadable(folder: string, cause: string): void {
    this.#fail(folder, `This folder cannot be searched for packages: ${cause}.`)
  }

  tooMany(root: string, limit: number): void {
    this.#fail(
      root,
      `Skillwright stops at ${formatCount(limit)} packages. Exclude folders in the settings, or check fewer at once.`,
    )
  }

  misnamed(file: string): void {
    this.#byPath.set(file, misnamedFileAt(file))
  }

  forget(isCovered: (path: string) => boolean): void {
    for (const path of this.#byPath.keys()) if (isCovered(path)) this.#byPath.delete(path)
  }

  shownUnder(settings: SettingsFinder): Diagnostic[] {
    return [...this.#byPath.values()].flatMap(
      (fault) => applySettings([fault], settings.forFolder(parentOf(fault.file))).diagnostics,
    )
  }

  #fail(path: string, message: string): void {
    this.#byPath.set(path, diagnose(checkFailed, { at: wholeFile(path), message }))
  }
}
