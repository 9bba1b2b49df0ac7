import type { Fix, Span } from '../core/diagnostic'
import { nearest } from '../core/nearest'
import { listOf } from '../core/phrases'
import type { SourceText } from '../core/source-text'
import { shellWord } from '../script/shell'

const MAX_OFFERED = 8

/** "a, b and c", or "a, b, c and 5 more" for what would be too long to read. */
export function listSome(items: readonly string[], conjunction = 'and'): string {
  const shown = items.length > MAX_OFFERED ? items.slice(0, MAX_OFFERED - 2) : items
  return listOf(shown === items ? items : [...shown, `${items.length - shown.length} more`], conjunction)
}

/** Whether a word only shows where one of `values` goes, as `FORMAT`, `subcommand` and `csv/json` do. */
export function standsForAny(word: string, name: string, values: string[]): boolean {
  const lower = word.toLowerCase()
  if (values.some((value) => value.toLowerCase() === lower)) return false
  const isCapitals = (text: string): boolean => /^[A-Z][A-Z_-]*$/.test(text)
  const names = name.toLowerCase().split(/[-_]/)
  return (
    (isCapitals(word) && !values.some(isCapitals)) ||
    /^(?:x+|n|value|name)$/.test(lower) ||
    lower
      .split(/[-_]/)
      .some((part) => names.includes(part.replace(/^sub/, '')) && !values.some((value) => value.includes(part))) ||
    word.split('/').every((part) => values.includes(part))
  )
}

/** The value that `word` is a slip for, or else each of a few values for the author to pick from. */
export function fixesAmong(source: SourceText, word: Span & { text: string }, values: string[]): Fix[] {
  const slip = /^[\d.]+$/.test(word.text) ? undefined : nearest(word.text, values)
  const isQuoted = /["']/.test(source.text.charAt(word.start - 1))
  return (slip === undefined ? values.slice(0, MAX_OFFERED) : [slip]).map((value) => ({
    title: `Change to ${value}`,
    safety: slip !== undefined && isSameButForSpelling(slip, word.text) ? 'unsafe' : 'manual',
    edits: [source.replace(word, isQuoted ? value : shellWord(value))],
  }))
}

/** `hg19` is near to `hg38` and means something else, so only an editor offers a value with other digits. */
const isSameButForSpelling = (a: string, b: string): boolean =>
  a.replace(/\D/g, '') === b.replace(/\D/g, '') && a[0]?.toLowerCase() === b[0]?.toLowerCase()
