import { lstatSync } from 'node:fs'
import { resolve } from 'node:path'
import { causeOf } from '../core/errors'
import { KiB } from '../core/phrases'
import { readOrdinaryFile, statOrNothing } from './disk-file'
import type { IgnoreLine, UnreadIgnoreFile } from './file-tree'
import { IgnoreFile, SKILL_IGNORE, isNegation } from './ignore-file'
import { joinPath, parentOf, toEnginePath } from './paths'

export const GIT_IGNORE = '.gitignore'
export { SKILL_IGNORE }
export const IGNORE_FILES: readonly string[] = [GIT_IGNORE, SKILL_IGNORE]

/**
 * The ignore files in force in one folder, outermost first. `.gitignore` means what it does to Git. `.skillignore`
 * outranks it, and there the last line that matches a path or a folder above it wins, so `!path` brings a file back
 * even from an ignored folder.
 */
export class IgnoreRules {
  static readonly NONE = new IgnoreRules([], [], [])

  private constructor(
    private readonly git: readonly IgnoreFile[],
    private readonly own: readonly IgnoreFile[],
    /** The ignore files that should be among them. */
    readonly unread: readonly UnreadIgnoreFile[],
    /** The line of a `.skillignore` that decided about the folder. */
    private readonly inherited?: IgnoreLine,
  ) {}

  /** These rules, and those of one more ignore file whose patterns start from `folder`. */
  with(file: string, { folder = parentOf(file), outranksGit = file.endsWith(SKILL_IGNORE) } = {}): IgnoreRules {
    const { git, own, unread, inherited } = this
    try {
      const read = IgnoreFile.read(file, folder)
      return outranksGit
        ? new IgnoreRules(git, [...own, read], unread, inherited)
        : new IgnoreRules([...git, read], own, unread, inherited)
    } catch (error) {
      return new IgnoreRules(git, own, [...unread, { file, cause: causeOf(error) }], inherited)
    }
  }

  /** The rules inside one of the folder's subfolders, before its own ignore files are added. */
  inside(subfolder: string): IgnoreRules {
    const line = this.#ownLine(subfolder, true)
    return line === this.inherited ? this : new IgnoreRules(this.git, this.own, this.unread, line)
  }

  /** As `inside`, without the lines that ignore it: whoever packs a folder that Git does not track wants its files. */
  sparing(subfolder: string): IgnoreRules {
    const line = this.judge(subfolder, true)
    if (line === undefined || line === 'kept') return this.inside(subfolder)
    const without = (files: readonly IgnoreFile[]): IgnoreFile[] => files.map((file) => file.without(line))
    return new IgnoreRules(without(this.git), without(this.own), this.unread, this.inherited).sparing(subfolder)
  }

  /** The line that leaves out an entry of the folder, or `'kept'` where `.skillignore` asks for it. */
  judge(path: string, isFolder: boolean): IgnoreLine | 'kept' | undefined {
    const own = this.#ownLine(path, isFolder)
    if (own) return isNegation(own) ? 'kept' : own
    for (const file of this.git.toReversed()) {
      const line = file.lastMatch(path, isFolder)
      if (line) return isNegation(line) ? undefined : line
    }
    return undefined
  }

  /** Whether an ignored subfolder may still hold files to pack. */
  mayBringBackFrom(subfolder: string): boolean {
    const ruling = this.#ownLine(subfolder, true)
    return this.own.some((file) => file.negationsUnder(subfolder).some((line) => isLater(line, ruling)))
  }

  #ownLine(path: string, isFolder: boolean): IgnoreLine | undefined {
    for (const file of this.own.toReversed()) {
      const line = file.lastMatch(path, isFolder)
      if (line) return isLater(line, this.inherited) ? line : this.inherited
    }
    return this.inherited
  }
}

/** Of two files that are in force in one folder, the deeper has the longer path. */
const isLater = (line: IgnoreLine, other: IgnoreLine | undefined): boolean =>
  !other || (line.file.length - other.file.length || line.line - other.line) > 0

interface Inheritance {
  rules: IgnoreRules
  isInRepository: boolean
}

/** Finds the ignore files above a folder, as far up as its repository's root, and reads each once. */
export class InheritedIgnores {
  readonly #byFolder = new Map<string, Inheritance>()

  /** The rules that reach `root` from above. Outside a repository, only those of `.skillignore` files do. */
  above(root: string, isRepository: boolean): IgnoreRules {
    return this.#reaching(root, isRepository).rules
  }

  /** What the ignore files above a folder say of that folder itself. */
  rulingOn(folder: string): IgnoreLine | 'kept' | undefined {
    return this.#inForceIn(parentOf(folder)).rules.judge(folder, true)
  }

  #reaching(folder: string, isRepository: boolean): Inheritance {
    if (isRepository) return { rules: excludedByGit(folder), isInRepository: true }
    if (parentOf(folder) === folder) return { rules: IgnoreRules.NONE, isInRepository: false }
    const { rules, isInRepository } = this.#inForceIn(parentOf(folder))
    return { rules: rules.sparing(folder), isInRepository }
  }

  #inForceIn(folder: string): Inheritance {
    const known = this.#byFolder.get(folder)
    if (known) return known
    const inForce = this.#reaching(folder, statOrNothing(joinPath(folder, '.git')) !== undefined)
    // Without a repository the file may lie far above, so it may not bring back what a Skill's own .gitignore hides.
    const [names, rank] = inForce.isInRepository ? [IGNORE_FILES, {}] : [[SKILL_IGNORE], { outranksGit: false }]
    for (const name of names)
      if (isFileAt(joinPath(folder, name))) inForce.rules = inForce.rules.with(joinPath(folder, name), rank)
    this.#byFolder.set(folder, inForce)
    return inForce
  }
}

/** A broken link or a pipe counts, so that it is reported. */
function isFileAt(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false
  } catch {
    return false
  }
}

/** The rules of `.git/info/exclude`. A work tree or a submodule has a `.git` file, which says where to look. */
function excludedByGit(repository: string): IgnoreRules {
  const pointer = (folder: string, name: string): string | undefined => {
    const file = joinPath(folder, name)
    try {
      const target = readOrdinaryFile(file, 4 * KiB).toString()
      return toEnginePath(resolve(folder, target.replace(/^gitdir: /, '').trimEnd()))
    } catch {
      return undefined
    }
  }
  const linked = pointer(repository, '.git')
  const store = linked === undefined ? joinPath(repository, '.git') : (pointer(linked, 'commondir') ?? linked)
  const file = joinPath(store, 'info/exclude')
  return isFileAt(file) ? IgnoreRules.NONE.with(file, { folder: repository }) : IgnoreRules.NONE
}
