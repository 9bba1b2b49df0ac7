import { type FSWatcher, readdirSync, watch } from 'node:fs'
import { statOrNothing } from '../files/disk-file'
import { baseName, isWithin, joinPath } from '../files/paths'
import { SKIPPED_FOLDERS } from './discovery'

/** Half of the smallest allowance that Linux gives a user, which the editor needs too. */
const MAX_WATCHED_FOLDERS = 4096
/** One large tree must leave room for the folders that arrive later. */
const MAX_OF_ONE_TREE = MAX_WATCHED_FOLDERS / 2

/**
 * Watches what editors miss. Linux needs a watch for each folder, and VS Code sets none inside a folder that arrives
 * with folders in it, perhaps before the server started.
 * Other systems watch a whole tree at once, and on Windows a watch would block a rename.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>()

  constructor(
    private readonly onChange: (path: string) => void,
    /** Whether a folder keeps its watch when there are too many. */
    private readonly matters: (folder: string) => boolean,
  ) {}

  /** Watches the folders that are now at or under `path`, and lets go of those that were there before. It yields often. */
  *follow(path: string): Generator<undefined> {
    if (process.platform !== 'linux') return
    if (this.#watchers.has(path)) this.release((folder) => isWithin(path, folder))
    if (!statOrNothing(path)?.isDirectory()) return
    if (this.#watchers.size >= MAX_WATCHED_FOLDERS) this.release((folder) => !this.matters(folder))
    const folders = [path]
    for (const [count, folder] of folders.entries()) {
      if (count >= MAX_OF_ONE_TREE || this.#watchers.size >= MAX_WATCHED_FOLDERS) return
      if (!SKIPPED_FOLDERS.has(baseName(folder))) folders.push(...this.#watch(folder))
      yield
    }
  }

  release(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watchers)
      if (isUnwanted(folder) && this.#watchers.delete(folder)) watcher.close()
  }

  /** Gives the folders inside. They are listed after the watch is set, so that none can arrive unseen. */
  #watch(folder: string): string[] {
    try {
      const watcher = watch(folder, { persistent: false }, (_, name) => name && this.onChange(joinPath(folder, name)))
      this.#watchers.get(folder)?.close()
      this.#watchers.set(
        folder,
        watcher.on('error', () => watcher.close()),
      )
      const entries = readdirSync(folder, { withFileTypes: true })
      return entries.flatMap((entry) => (entry.isDirectory() ? joinPath(folder, entry.name) : []))
    } catch {
      // It is gone or unreadable, or the system has no watch left. The next look at the whole disk covers it.
      return []
    }
  }
}
