import ignore, { type Ignore } from 'ignore'
import { lazy, memoize } from '../core/lazy'
import { readOrdinaryFile } from './disk-file'
import { decodeText, toPlainUtf8 } from './encoding'
import type { IgnoreLine } from './file-tree'
import { SKILL_IGNORE } from './own-names'
import { ancestry, baseName, depthOf, isWithin, joinPath, parentOf, relativePath } from './paths'
import { MAX_TEXT_BYTES } from './tree-file'

export const patternMatcher = (ignorecase = false): Ignore => ignore({ ignorecase, allowRelativePaths: true })

export const isNegation = ({ pattern }: IgnoreLine): boolean => pattern.startsWith('!')

/** The `.skillignore` pattern for exactly this path of a package. */
export const patternFor = (path: string): string => `/${path.replace(/[[\]*?\\]| $/g, '\\$&')}`

/** Before a bracket or a space, say, a backslash shows that the writer knows Git's escapes. */
const ESCAPE = /\\[^\p{L}\p{N}_.*]|^!?\\\*/u

/** People write `./notes.md` and `data\raw`, which match nothing in Git's syntax. */
export const asPath = (pattern: string): string =>
  (ESCAPE.test(pattern) ? pattern : pattern.replaceAll('\\', '/')).replace(/^(!?)\.\/(?=\S)/, '$1/')

/** The patterns that a line stands for. macOS stores accents decomposed, and its Git matches either spelling. */
const readingsOf = memoize(({ file, pattern }: IgnoreLine): string[] => {
  const meant = baseName(file) === SKILL_IGNORE ? [pattern, asPath(pattern)] : [pattern]
  // Decomposed, `[é]` would match a plain e.
  const forms = pattern.includes('[') ? [] : ['NFC', 'NFD']
  return [...new Set(meant.flatMap((each) => [each, ...forms.map((form) => each.normalize(form))]))]
})

/** The longest text that every path which a pattern matches must hold. It may be empty. */
function fixedPartOf(pattern: string): string {
  const plain = pattern
    .replace(/^!/, '')
    .replace(/\[[\w-]+\]/g, '?')
    .replace(/[[\\][^]*/, '')
  return plain.split(/[*?/\s]/).reduce((longest, part) => (part.length > longest.length ? part : longest))
}

/** The lines of one ignore file, whose patterns start from `folder`. */
export class IgnoreFile {
  readonly #matchers: Ignore[] = []
  #negations: IgnoreLine[] | undefined
  /** Most paths match no line, and one search shows that several times faster than a test of each line. */
  readonly #anyFixedPart = lazy(
    () =>
      new RegExp(
        [...new Set(this.lines.flatMap(readingsOf).map(fixedPartOf))]
          .sort()
          .map((part) => part.replace(/\W/g, '\\$&'))
          .join('|'),
        this.ignoresCase ? 'i' : '',
      ),
  )

  /** The same lines, as Git reads them on Windows and macOS. */
  readonly inAnyCase = lazy((): IgnoreFile => new IgnoreFile(this.folder, this.lines, true))

  private constructor(
    readonly folder: string,
    readonly lines: readonly IgnoreLine[],
    private readonly ignoresCase = false,
  ) {}

  /** Throws where the file cannot be read as text. */
  static read(file: string, folder: string): IgnoreFile {
    const { text } = decodeText(toPlainUtf8(readOrdinaryFile(file, MAX_TEXT_BYTES)))
    if (text.includes('\0')) throw new Error('it is not saved as UTF-8')
    return IgnoreFile.of(file, text, folder)
  }

  static of(file: string, text: string, folder = parentOf(file)): IgnoreFile {
    const lines = text
      .split(text.includes('\n') ? /\r?\n/ : '\r')
      .map((pattern, index) => ({ file, line: index + 1, pattern }))
      .filter(({ pattern }) => pattern.trim() !== '' && !pattern.startsWith('#'))
    return new IgnoreFile(folder, lines)
  }

  without(line: IgnoreLine): IgnoreFile {
    const rest = this.lines.filter((other) => other !== line)
    return rest.length === this.lines.length ? this : new IgnoreFile(this.folder, rest)
  }

  /** The last line, with or without `!`, that matches `path` itself. The folders above it are not asked about. */
  lastMatch(path: string, isFolder: boolean): IgnoreLine | undefined {
    const relative = relativePath(this.folder, path)
    if (!this.#anyFixedPart().test(relative)) return undefined
    const { rule } = this.#matcherAt(depthOf(relative)).test(isFolder ? `${relative}/` : relative)
    return rule && this.lines[Number(rule.mark)]
  }

  /** Whether this file alone leaves out `path`, or a folder above it. */
  ignores(path: string, isFolder: boolean): boolean {
    const places = [...ancestry(path)].filter((at) => at !== this.folder && isWithin(this.folder, at))
    const line = places.map((at) => this.lastMatch(at, isFolder || at !== path)).find(Boolean)
    return line !== undefined && !isNegation(line)
  }

  /** The `!` lines that may match something inside `folder`, going by the part of each before its first wildcard. */
  negationsUnder(folder: string): IgnoreLine[] {
    const mayReach = (pattern: string): boolean => {
      const path = pattern.slice(1).trimEnd().replace(/\/$/, '')
      if (!path.includes('/')) return true
      const names = path.split('/').filter((name) => name !== '')
      const firstWild = names.findIndex((name) => /[*?[\\]/.test(name))
      const fixed = joinPath(this.folder, (firstWild < 0 ? names : names.slice(0, firstWild)).join('/'))
      const goesDeeper = path.includes('**') || names.length > depthOf(relativePath(this.folder, folder)) + 1
      return goesDeeper && (isWithin(folder, fixed) || isWithin(fixed, folder))
    }
    return (this.#negations ??= this.lines.filter(isNegation)).filter((line) => readingsOf(line).some(mayReach))
  }

  // The library answers for the first ignored folder above a path, and names only the lines that ignore.
  // So each line goes in without its `!`, and each depth has a matcher in which no folder above it is ignored.
  #matcherAt(depth: number): Ignore {
    const known = this.#matchers[depth]
    if (known) return known
    const matcher = patternMatcher(this.ignoresCase)
    if (depth > 0) matcher.add(this.#matcherAt(depth - 1)).add(`!${'/*'.repeat(depth)}/`)
    else {
      for (const [index, line] of this.lines.entries())
        for (const pattern of readingsOf(line))
          matcher.add({ pattern: pattern.replace(/^!(?=[!#])/, '\\').replace(/^!/, ''), mark: String(index) })
    }
    return (this.#matchers[depth] = matcher)
  }
}
