import { baseName, depthOf } from '../files/paths'
import { isDocumentName } from './skill-document'

/** Unlike `parentOf`, it knows no file system's root: an entry's name is only text. */
export const folderOf = (name: string): string => name.slice(0, Math.max(name.lastIndexOf('/'), 0))

/** What the author meant by a name that a tool wrote badly. */
export const meant = (name: string): string => name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '')

export const isDocument = (name: string): boolean => isDocumentName(baseName(name))

/** Any name that may have been meant for `SKILL.md`. */
export const resemblesDocument = (name: string): boolean =>
  /^\s*skills?\.(md\.txt|md\.md|md|markdown|txt)\s*$/i.test(baseName(name))

/** A `SKILL.md` as Notepad or a slip of the hand names it. A `skills.md` or a `skill.txt` is mostly something else. */
export const isMisnamedDocument = (name: string): boolean =>
  resemblesDocument(name) && !isDocument(name) && /skill\.m/i.test(baseName(name))

/** The folders that hold a `SKILL.md`, where `''` is the top. The shallowest on a branch wins. */
export class Roots {
  /** The name of each root's `SKILL.md`, in the app's order: alphabetical, with capitals among the small letters. */
  readonly documents: ReadonlyMap<string, string>
  readonly #found = new Map<string, string>()
  #deepest = 0

  constructor(names: readonly string[]) {
    const documents = names.filter(isDocument).map((name) => ({ name, depth: depthOf(name) }))
    for (const { name, depth } of documents.sort((a, b) => a.depth - b.depth)) {
      if (this.holding(name) !== undefined) continue
      this.#found.set(folderOf(name), name)
      this.#deepest = depth
    }
    this.documents = new Map([...this.#found].sort(([a], [b]) => a.localeCompare(b, 'en')))
  }

  /** The root that an entry lies under. */
  holding(name: string): string | undefined {
    if (this.#found.has('')) return ''
    for (let end = name.indexOf('/'), depth = 1; end >= 0 && depth <= this.#deepest; depth++) {
      if (this.#found.has(name.slice(0, end))) return name.slice(0, end)
      end = name.indexOf('/', end + 1)
    }
    return undefined
  }
}
