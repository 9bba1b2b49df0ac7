import { type Dirent, readdirSync } from 'node:fs'
import { compareText } from '../core/diagnostic'

/** Lists each folder once, for as long as one look at the disk lasts. */
export class FolderReader {
  readonly #listings = new Map<string, Dirent[]>()

  /** Sorted by name. Throws where the folder cannot be read. */
  list(folder: string): Dirent[] {
    let entries = this.#listings.get(folder)
    if (!entries) {
      entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name))
      this.#listings.set(folder, entries)
    }
    return entries
  }

  /** For folders above a package, which a user may have no right to list. */
  listOrNothing(folder: string): Dirent[] {
    try {
      return this.list(folder)
    } catch {
      return []
    }
  }

  has(folder: string, name: string): boolean {
    return this.listOrNothing(folder).some((entry) => entry.name === name)
  }
}
