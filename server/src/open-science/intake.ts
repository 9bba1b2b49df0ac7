import { posix } from 'node:path'
import { depthOf, unsafePathCause } from '../files/paths'
import type { EntryFault } from './cause'
import { type Entry, isArchiveName } from './listing'
import type { Release } from './release'
import { Roots } from './roots'

export interface Skipped extends Pick<Entry, 'name' | 'size'> {
  fault: EntryFault
}

export const resolvedName = (name: string): string => (/\/\.?\//.test(name) ? posix.normalize(name) : name)

/** A later dot segment hides an entry only if its path is safe. */
const isHidden = (name: string): boolean =>
  name.startsWith('.') || name.startsWith('__MACOSX/') || (/\/\.(?!\.?(\/|$))/.test(name) && !unsafePathCause(name))

/** The entries of a Skill archive, sorted one by one as the app sorts them before it looks for Skills. */
export class Intake {
  readonly taken: Entry[] = []
  readonly skipped: Skipped[] = []
  /** Left out without a word, and counted toward no budget. */
  readonly hidden: Entry[] = []
  /** The entry for which a nested archive is refused whole. */
  fatal: Skipped | undefined
  readonly #limits: Release['limits']['skill' | 'bundle']
  /** Thousands of entries may come after the archive is full, and they all share one of these. */
  readonly #full: Record<'files' | 'size', EntryFault>
  #size = 0

  constructor(
    private readonly release: Release,
    readonly isNested: boolean,
  ) {
    this.#limits = isNested ? release.limits.skill : release.limits.bundle
    const { files, size } = this.#limits
    this.#full = { files: { kind: 'too-many-entries', limit: files }, size: { kind: 'no-room', limit: size } }
  }

  /** How many bytes of the next entry the app unpacks, or why it unpacks none. A reader need go no further. */
  roomFor(entry: Entry): number | 'hidden' | 'unread' {
    if (entry.isFolder || this.fatal) return 'unread'
    if (isHidden(entry.name)) return 'hidden'
    const { fileSize, size } = this.#limits
    return this.#headerFault(entry) ? 'unread' : Math.min(fileSize.limit, size.limit - this.#size)
  }

  add(entry: Entry): void {
    if (entry.isFolder || this.fatal) return
    if (isHidden(entry.name)) return void this.hidden.push(entry)
    const headerFault = this.#headerFault(entry)
    const fault = headerFault ?? this.#dataFault(entry)
    if (!fault) {
      const name = resolvedName(entry.name)
      this.taken.push(name === entry.name ? entry : { ...entry, name })
      this.#size += entry.size
      return
    }
    // The app never learns the size of an entry that it does not unpack.
    const skipped = { name: entry.name, size: headerFault ? 0 : entry.size, fault }
    if (this.isNested && fault.kind !== 'unsafe-path' && !entry.hasUnknownMethod) this.fatal = skipped
    else this.skipped.push(skipped)
  }

  /** Once all are added: where the Skills lie, and the archives that lie outside them. */
  layout(): { roots: Roots; archives: Entry[] } {
    const { rootDepth } = this.release.limits
    const roots = new Roots(this.taken.map(({ name }) => name).filter((name) => depthOf(name) <= rootDepth))
    return {
      roots,
      archives: this.taken.filter(({ name }) => isArchiveName(name) && roots.holding(name) === undefined),
    }
  }

  #headerFault({ name, hasUnknownMethod, flaw }: Entry): EntryFault | undefined {
    const { depth } = this.release.limits.skill
    const { files } = this.#limits
    if (unsafePathCause(name)) return { kind: 'unsafe-path' }
    if (hasUnknownMethod && flaw) return { kind: 'unreadable-entry', flaw }
    if (depthOf(name) > depth.limit) return { kind: 'too-deep', limit: depth }
    return this.taken.length >= files.limit ? this.#full.files : undefined
  }

  #dataFault(entry: Entry): EntryFault | undefined {
    const { fileSize, size } = this.#limits
    if (entry.flaw) return { kind: 'unreadable-entry', flaw: entry.flaw }
    if (entry.size > fileSize.limit) return { kind: 'entry-too-large', limit: fileSize }
    return this.#size + entry.size > size.limit ? this.#full.size : undefined
  }
}
