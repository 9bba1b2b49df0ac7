import { type Diagnostic, type Excerpt, type Place, type Severity, automaticFix } from '../../core/diagnostic'
import { formatCount, plural } from '../../core/phrases'
import { colors, printable, showPath } from '../output'

const FOLD_AFTER = 10

const PAINT: Record<Severity, (text: string) => string> = {
  error: colors.red,
  warning: colors.yellow,
  info: colors.cyan,
}

/** Errors are never folded. */
export function diagnosticLines(
  diagnostics: readonly Diagnostic[],
  { fold = true, unfold = (code: string): string => `check --rule ${code}` } = {},
): string[] {
  const counts = new Map<string, number>()
  const lines = diagnostics.flatMap((diagnostic) => {
    if (diagnostic.severity === 'error' || !fold) return describe(diagnostic)
    const count = (counts.get(diagnostic.code) ?? 0) + 1
    counts.set(diagnostic.code, count)
    return count > FOLD_AFTER ? [] : describe(diagnostic)
  })
  const folded = [...counts]
    .filter(([, count]) => count > FOLD_AFTER)
    .map(([code, count]) =>
      colors.dim(`… and ${formatCount(count - FOLD_AFTER)} more of ${code}. See them with: ${unfold(code)}`),
    )
  return [...lines, ...folded, ...(folded.length > 0 ? [''] : [])]
}

const showPlace = ({ file, range }: Place): string =>
  printable(showPath(file)) + (range ? `:${range.start.line}:${range.start.column}` : '')

function describe(diagnostic: Diagnostic): string[] {
  const { range, severity, code, message, excerpt, related = [] } = diagnostic
  const fix = automaticFix(diagnostic)
  const flags = fix?.safety === 'safe' ? '--fix' : '--fix --unsafe-fixes'
  return [
    `${colors.bold(showPlace(diagnostic))}: ${PAINT[severity](severity)} ${colors.dim(code)}`,
    `  ${printable(message)}`,
    ...(range && excerpt?.text.trim() ? underlined(excerpt, range.start.line, PAINT[severity]) : []),
    ...related.map((place) => colors.dim(`  ${showPlace(place)}: ${printable(place.message)}`)),
    ...(fix ? [colors.dim(`  Fix: ${printable(fix.title)} (${flags})`)] : []),
    '',
  ]
}

function underlined({ text, mark }: Excerpt, line: number, paint: (text: string) => string): string[] {
  const shown = printable(text)
  const carets = '^'.repeat(Math.max(widthOf(shown.slice(mark.start, mark.end)), 1))
  const gutter = (label: string): string => colors.dim(`${label.padStart(5)} |`)
  return [
    `${gutter(String(line))} ${shown}`,
    `${gutter('')} ${' '.repeat(widthOf(shown.slice(0, mark.start)))}${paint(carets)}`,
  ]
}

/** Terminal cells: East Asian characters and emoji take two, and combining marks none. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length
  const wide = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF00-\uFF60\u{1F300}-\u{3FFFD}]/gu
  return [...text.replace(/\p{M}|\u200D/gu, '').replace(wide, '  ')].length
}

/** "6 errors, 2 warnings", or "No faults". */
export function countDiagnostics(diagnostics: readonly Diagnostic[]): string {
  const nouns: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'hint' }
  const parts = (['error', 'warning', 'info'] as const).flatMap((severity) => {
    const count = diagnostics.filter((diagnostic) => diagnostic.severity === severity).length
    return count > 0 ? PAINT[severity](plural(count, nouns[severity])) : []
  })
  return parts.join(', ') || 'No faults'
}
