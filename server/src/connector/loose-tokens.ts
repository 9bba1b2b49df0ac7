import type { Span } from '../core/diagnostic'

/** A bracket, a colon, or a word: a string without its quotes, or a bare value. */
export interface LooseToken extends Span {
  kind: '{' | '}' | '[' | ']' | ':' | 'word'
  text: string
}

const quoted = (open: string, close: string): string =>
  String.raw`[${open}]([^${close}\\\r\n]*(?:\\.[^${close}\\\r\n]*)*)[${close}]?`

const TOKEN = new RegExp(
  [String.raw`([{}[\]:])`, quoted('"', '"'), quoted("'", "'"), quoted('“”', '“”"'), String.raw`[^\s{}[\]:,"“”]+`].join(
    '|',
  ),
  'g',
)

/** Reads what was meant as JSON, however it is quoted. A string that is not closed ends with its line. */
export function* looseTokens(text: string): Generator<LooseToken> {
  for (const match of text.matchAll(TOKEN)) {
    const content = match[2] ?? match[3] ?? match[4]
    const start = match.index + (content === undefined ? 0 : 1)
    const word = content ?? match[0]
    yield { kind: (match[1] ?? 'word') as LooseToken['kind'], text: word, start, end: start + word.length }
  }
}
