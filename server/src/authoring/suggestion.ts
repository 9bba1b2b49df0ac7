import type { Span } from '../core/diagnostic'

export interface Suggestion {
  kind: 'key' | 'value' | 'file'
  label: string
  /** What it replaces. It lies on the cursor's line and holds the cursor. */
  span: Span
  /** In the snippet syntax of the protocol. */
  snippet: string
  /** What the typed text is matched against, where that is not the label. */
  filterText?: string
  detail?: string
  /** Plain text. */
  documentation?: string
  /** Whether there are values to offer next. */
  leadsOn?: boolean
}

export const literalSnippet = (text: string): string => text.replace(/[\\$}]/g, '\\$&')

/** What a snippet without nested fields inserts when nothing is typed into it. */
export const snippetText = (snippet: string): string =>
  snippet.replace(
    /\\([\\$}])|\$\d+|\$\{\d+(?::((?:\\.|[^\\}])*))?\}/g,
    (_, escaped?: string, preset?: string) => escaped ?? snippetText(preset ?? ''),
  )

export const hasFields = (snippet: string): boolean => literalSnippet(snippetText(snippet)) !== snippet

/**
 * Leaves alone what follows the cursor, where the suggestion would only write it again, as with a closing quote. Neovim
 * never replaces that text, and so would have it twice.
 */
export function upToCursor(suggestion: Suggestion, text: string, offset: number): Suggestion {
  const { span, snippet } = suggestion
  const [rest, written] = [text.slice(offset, span.end), snippetText(snippet)]
  if (rest === '' || hasFields(snippet) || !written.endsWith(rest)) return suggestion
  return { ...suggestion, span: { ...span, end: offset }, snippet: literalSnippet(written.slice(0, -rest.length)) }
}
