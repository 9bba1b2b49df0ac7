import { lstatSync } from 'node:fs'
import { resolve } from 'node:path'
import { causeOf } from '../core/errors'
import { KiB } from '../core/phrases'
import { readOrdinaryFile, statOrNothing } from './disk-file'
import type { IgnoreLine, UnreadIgnoreFile } from './file-tree'
import { IgnoreFile, isNegation } from './ignore-file'
import { NOTEPADS_IGNORE, SKILL_IGNORE } from './own-names'
import { joinPath, parentOf, toEnginePath } from './paths'

export const GIT_IGNORE = '.gitignore'
export const IGNORE_FILES: readonly string[] = [GIT_IGNORE, SKILL_IGNORE, NOTEPADS_IGNORE]

interface Layers {
  git: readonly IgnoreFile[]
  own: readonly IgnoreFile[]
  /** The ignore files that should be among them. */
  unread: readonly UnreadIgnoreFile[]
  /** The line of a `.skillignore` that decided about the folder. */
  inherited?: IgnoreLine
  /** The line of Git's that ignores the folder. */
  inheritedFromGit?: IgnoreLine
  /** Rules that can leave more out, but bring back only what they have left out themselves. */
  distant?: IgnoreRules
}

/**
 * The ignore files in force in one folder, outermost first. `.gitignore` means what it does to Git. `.skillignore`
 * outranks it, and there the last line that matches a path or a folder above it wins, so `!path` brings a file back
 * even from an ignored folder.
 */
export class IgnoreRules {
  static readonly NONE = new IgnoreRules({ git: [], own: [], unread: [] })

  private constructor(private readonly layers: Layers) {}

  get unread(): readonly UnreadIgnoreFile[] {
    return this.layers.unread
  }

  /** These rules, and those of one more ignore file whose patterns start from `folder`. */
  with(file: string, folder = parentOf(file), text?: string): IgnoreRules {
    const rank = file.endsWith(SKILL_IGNORE) ? 'own' : 'git'
    if (file.endsWith(NOTEPADS_IGNORE))
      return this.#unread(file, 'its name ends in .txt, which Notepad adds and Windows hides')
    try {
      const added = text === undefined ? IgnoreFile.read(file, folder) : IgnoreFile.of(file, text, folder)
      return this.#changed({ [rank]: [...this.layers[rank], added] })
    } catch (error) {
      return this.#unread(file, causeOf(error))
    }
  }

  /** These rules, for a package whose own ignore files they may not overrule. */
  fromAfar(): IgnoreRules {
    if (this === IgnoreRules.NONE) return this
    return IgnoreRules.NONE.#changed({ distant: this, unread: this.unread })
  }

  /** The rules that Git itself goes by. */
  ofGit(): IgnoreRules {
    return this.#changed({ own: [], inherited: undefined, distant: undefined })
  }

  /** The rules inside one of the folder's subfolders, before its own ignore files are added. */
  inside(subfolder: string): IgnoreRules {
    if (this === IgnoreRules.NONE) return this
    return this.#changed({
      inherited: this.#ownLine(subfolder, true),
      inheritedFromGit: this.#gitLine(subfolder, true),
      distant: this.layers.distant?.inside(subfolder),
    })
  }

  /** As `inside`, without the lines that ignore it: whoever packs a folder that Git does not track wants its files. */
  sparing(subfolder: string): IgnoreRules {
    const line = this.judge(subfolder, true)
    if (line === undefined || line === 'kept') return this.inside(subfolder)
    const without = (files: readonly IgnoreFile[]): IgnoreFile[] => files.map((file) => file.without(line))
    const { git, own } = this.layers
    return this.#changed({ git: without(git), own: without(own) }).sparing(subfolder)
  }

  /** The line that leaves out an entry of the folder, or `'kept'` where `.skillignore` asks for it. */
  judge(path: string, isFolder: boolean): IgnoreLine | 'kept' | undefined {
    const own = this.#ownLine(path, isFolder)
    if (own) return isNegation(own) ? 'kept' : own
    const line = this.#gitLine(path, isFolder) ?? this.layers.distant?.judge(path, isFolder)
    return line === 'kept' ? undefined : line
  }

  /** For an entry that no line decides about: the line that would leave it out if letter case did not matter. */
  nearMiss(path: string, isFolder: boolean): IgnoreLine | undefined {
    const { git, own, distant } = this.layers
    for (const file of [...git, ...own].reverse()) {
      const line = file.inAnyCase().lastMatch(path, isFolder)
      if (line) return isNegation(line) ? undefined : line
    }
    return distant?.nearMiss(path, isFolder)
  }

  /** Whether an ignored subfolder may still hold files to pack. */
  mayBringBackFrom(subfolder: string): boolean {
    const { own, distant } = this.layers
    const ruling = this.#ownLine(subfolder, true)
    const isOverruled = (file: IgnoreFile): boolean =>
      file.negationsUnder(subfolder).some((line) => isLater(line, ruling))
    if (own.some(isOverruled)) return true
    return !!distant?.mayBringBackFrom(subfolder) && !ruling && !this.#gitLine(subfolder, true)
  }

  #unread(file: string, cause: string): IgnoreRules {
    return this.#changed({ unread: [...this.unread, { file, cause }] })
  }

  #changed(changes: Partial<Layers>): IgnoreRules {
    return new IgnoreRules({ ...this.layers, ...changes })
  }

  #ownLine(path: string, isFolder: boolean): IgnoreLine | undefined {
    const { own, inherited } = this.layers
    for (const file of own.toReversed()) {
      const line = file.lastMatch(path, isFolder)
      if (line) return isLater(line, inherited) ? line : inherited
    }
    return inherited
  }

  #gitLine(path: string, isFolder: boolean): IgnoreLine | undefined {
    const { git, inheritedFromGit } = this.layers
    for (const file of git.toReversed()) {
      const line = file.lastMatch(path, isFolder)
      if (line) return isNegation(line) ? inheritedFromGit : line
    }
    return inheritedFromGit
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

  /** For a look at the disk as it will be after a move: `locate` says where a file lies now, and `edited` what it will hold. */
  constructor(
    private readonly locate = (path: string): string => path,
    private readonly edited?: ReadonlyMap<string, string>,
  ) {}

  /** The rules that reach `root` from above. Outside a repository, only those of `.skillignore` files do. */
  above(root: string, isRepository: boolean): IgnoreRules {
    const { rules, isInRepository } = this.#reaching(root, isRepository)
    // Without a repository such a file may lie far above, and must not expose what a Skill's own .gitignore hides.
    return isInRepository ? rules : rules.fromAfar()
  }

  /** What the ignore files above a folder say of that folder itself. */
  rulingOn(folder: string): IgnoreLine | 'kept' | undefined {
    return this.#inForceIn(parentOf(folder)).rules.judge(folder, true)
  }

  /** `rules`, and those of the ignore files in `folder`. */
  withFilesIn(folder: string, rules: IgnoreRules, names = IGNORE_FILES): IgnoreRules {
    const files = names.map((name) => this.locate(joinPath(folder, name))).filter(isFileAt)
    return files.reduce((some, file) => some.with(file, folder, this.edited?.get(file)), rules)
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
    const inForce = this.#reaching(folder, statOrNothing(this.locate(joinPath(folder, '.git'))) !== undefined)
    inForce.rules = this.withFilesIn(
      folder,
      inForce.rules,
      inForce.isInRepository ? IGNORE_FILES : [SKILL_IGNORE, NOTEPADS_IGNORE],
    )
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
  return isFileAt(file) ? IgnoreRules.NONE.with(file, repository) : IgnoreRules.NONE
}
