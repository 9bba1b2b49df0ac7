import { existsSync, readFileSync } from 'node:fs'
import ignore, { type Ignore } from 'ignore'
import type { IgnoreLine } from './file-tree'
import type { FolderReader } from './folder-reader'
import { joinPath, parentOf, relativePath } from './paths'

export const GIT_IGNORE = '.gitignore'
export const SKILL_IGNORE = '.skillignore'
export const IGNORE_FILES: readonly string[] = [GIT_IGNORE, SKILL_IGNORE]

export const patternMatcher = (): Ignore => ignore({ ignorecase: false, allowRelativePaths: true })

interface GitIgnore {
  folder: string
  lines: IgnoreLine[]
  matcher: Ignore
}

interface SkillIgnoreLine extends IgnoreLine {
  folder: string
  matcher: Ignore
}

const isNegation = ({ pattern }: IgnoreLine): boolean => pattern.startsWith('!')

function readLines(file: string): IgnoreLine[] {
  return new TextDecoder()
    .decode(readFileSync(file))
    .split(/\r\n?|\n/)
    .map((pattern, index) => ({ file, line: index + 1, pattern }))
    .filter(({ pattern }) => pattern.trim() !== '' && !pattern.startsWith('#'))
}

function gitIgnore(folder: string, lines: IgnoreLine[]): GitIgnore {
  const matcher = patternMatcher()
  for (const [index, { pattern }] of lines.entries()) matcher.add({ pattern, mark: String(index) })
  return { folder, lines, matcher }
}

/**
 * The ignore files in force in one folder. `.gitignore` means what it does to Git. `.skillignore` outranks it,
 * and there the last line that matches wins, so `!path` brings a file back even from an ignored folder.
 */
export class IgnoreRules {
  static readonly NONE = new IgnoreRules([], [])

  private constructor(
    private readonly git: readonly GitIgnore[],
    private readonly own: readonly SkillIgnoreLine[],
  ) {}

  /** Whether an ignored folder may still hold files to pack. */
  get canBringBack(): boolean {
    return this.own.some(isNegation)
  }

  /** These rules, and those of one more ignore file in `folder`. */
  with(folder: string, name: string): IgnoreRules {
    const lines = readLines(joinPath(folder, name))
    if (name === GIT_IGNORE) return new IgnoreRules([...this.git, gitIgnore(folder, lines)], this.own)
    const own = lines.map((line) => ({
      ...line,
      folder,
      matcher: patternMatcher().add(line.pattern.replace(/^!/, '')),
    }))
    return new IgnoreRules(this.git, [...this.own, ...own])
  }

  /** Drops the lines that ignore `root` as a whole: whoever packs a folder that Git does not track still wants its files. */
  sparing(root: string): IgnoreRules {
    if (this === IgnoreRules.NONE) return this
    const hits = (folder: string, matcher: Ignore): boolean => matcher.ignores(`${relativePath(folder, root)}/`)
    const git = this.git.map((file) => {
      if (!hits(file.folder, file.matcher)) return file
      const rest = file.lines.filter(({ pattern }) => !hits(file.folder, patternMatcher().add(pattern)))
      return gitIgnore(file.folder, rest)
    })
    return new IgnoreRules(
      git,
      this.own.filter((line) => isNegation(line) || !hits(line.folder, line.matcher)),
    )
  }

  /** The line that leaves `path` out, or `'kept'` where `.skillignore` asks for it by name. */
  judge(path: string, isFolder: boolean): IgnoreLine | 'kept' | undefined {
    const from = (folder: string): string => relativePath(folder, path) + (isFolder ? '/' : '')
    const own = this.own.findLast(({ folder, matcher }) => matcher.ignores(from(folder)))
    if (own) return isNegation(own) ? 'kept' : { file: own.file, line: own.line, pattern: own.pattern }
    for (const { folder, matcher, lines } of this.git.toReversed()) {
      const { ignored, unignored, rule } = matcher.test(from(folder))
      if (ignored) return lines[Number(rule?.mark)]
      if (unignored) break
    }
    return undefined
  }
}

/** Finds the ignore files from a repository's root down to a folder, and reads each once. */
export class InheritedIgnores {
  readonly #byFolder = new Map<string, IgnoreRules | undefined>()

  constructor(private readonly folders: FolderReader) {}

  /** Outside a repository, only a package's own ignore files count. */
  above(root: string): IgnoreRules {
    const inherited = this.folders.has(root, '.git') ? undefined : this.#inForceIn(parentOf(root))
    return inherited?.sparing(root) ?? IgnoreRules.NONE
  }

  #inForceIn(folder: string): IgnoreRules | undefined {
    if (this.#byFolder.has(folder)) return this.#byFolder.get(folder)
    let rules: IgnoreRules | undefined
    if (existsSync(joinPath(folder, '.git'))) rules = IgnoreRules.NONE
    else if (parentOf(folder) !== folder) rules = this.#inForceIn(parentOf(folder))
    for (const name of IGNORE_FILES) if (rules && existsSync(joinPath(folder, name))) rules = rules.with(folder, name)
    this.#byFolder.set(folder, rules)
    return rules
  }
}
