import type { Target } from './target'

export type Severity = 'error' | 'warning' | 'info'

/** Offsets into a text, in UTF-16 code units. The end is exclusive. */
export interface Span {
  start: number
  end: number
}

/** Lines and columns start at 1. A byte order mark takes no column. */
export interface Position {
  offset: number
  line: number
  column: number
}

export interface Range {
  start: Position
  end: Position
}

/** The source line of a fault with its secrets masked, and the part of it to underline. */
export interface Excerpt {
  text: string
  mark: Span
}

export interface Place {
  /** An engine path: absolute, with `/`, and `!/` where it enters an archive. */
  file: string
  range: Range | null
  excerpt?: Excerpt
  /** Rule codes that a comment on the line before turns off. */
  silences?: string[]
}

export interface Edit {
  file: string
  range: Range
  text: string
}

/** A change that a text edit cannot express. */
export type FileAction =
  | { kind: 'saveAsUtf8' | 'saveWithLf'; file: string }
  | { kind: 'create'; file: string; text: string }
  | { kind: 'appendLine'; file: string; line: string }
  | { kind: 'move'; file: string; to: string }
  | { kind: 'copy'; file: string; to: string }

/**
 * `safe` can only mean what the author wrote, and `unsafe` changes an identity or guesses.
 * `manual` has two answers or moves a file, so only an editor offers it.
 */
export type Safety = 'safe' | 'unsafe' | 'manual'

export interface Fix {
  title: string
  safety: Safety
  edits?: Edit[]
  action?: FileAction
}

/** Another place that explains a fault, such as the declaration that a command disagrees with. */
export interface Related extends Pick<Place, 'file' | 'range'> {
  message: string
}

export interface Diagnostic extends Omit<Place, 'silences'> {
  code: string
  severity: Severity
  message: string
  fixes: Fix[]
  related?: Related[]
  /** What the fault is about, such as a key or a path. A baseline knows a fault by it. */
  subject?: string
  /** The package that is submitted with the faulty file, where that file lies outside it. */
  submittedWith?: string
  /** The severity for each host that the fault concerns. Absent when it concerns them all. */
  hosts?: Partial<Record<Target, Severity>>
  /** Skillwright writes no archive or import while this stands, even as a warning. `sending` lets an import go on. */
  blocksWriting?: boolean | 'sending'
  /** It says that a check stopped early. No setting, comment, baseline or `--rule` hides it. */
  unfinished?: boolean
  silencedByComment?: boolean
}

const RANK: Record<Severity, number> = { info: 0, warning: 1, error: 2 }

export function worstOf(severities: Iterable<Severity>): Severity | undefined {
  let worst: Severity | undefined
  for (const severity of severities) if (worst === undefined || RANK[severity] > RANK[worst]) worst = severity
  return worst
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error'

export const wholeFile = (file: string): Place => ({ file, range: null })

/** The fix that `--fix` would apply, given leave to apply unsafe ones. */
export const automaticFix = (diagnostic: Diagnostic): Fix | undefined =>
  diagnostic.fixes.find((fix) => fix.safety !== 'manual')

/** Orders by code unit, so that no locale changes a report or an archive. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

export const compareDiagnostics = (a: Diagnostic, b: Diagnostic): number =>
  compareText(a.file, b.file) ||
  (a.range?.start.offset ?? -1) - (b.range?.start.offset ?? -1) ||
  compareText(a.code, b.code) ||
  compareText(a.message, b.message)
