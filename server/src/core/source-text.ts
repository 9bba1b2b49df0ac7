import type { Edit, Excerpt, Place, Position, Range, Span } from './diagnostic'
import { lazy } from './lazy'
import { SecretTraces } from './secret-traces'
import { maskSpans, spansToMask } from './secrets'

export interface DecodedText {
  /** The bytes read as UTF-8, without a byte order mark, as an editor shows them. */
  text: string
  byteOrderMark: boolean
  /**
   * The bytes are read as UTF-8 in any case, as the importer reads them. `utf-16` stands for every encoding that takes
   * several bytes for each letter, of which the importer can read nothing.
   */
  encoding: 'utf-8' | 'utf-16' | 'other'
  /** Why such a file cannot be converted without a guess, as a clause: "is saved as UTF-32". */
  obstacle?: string
}

/** A place, and the secrets of its text, of which nothing that is said about the place may hold a part. */
export interface PlaceInText extends Place {
  secrets?: SecretTraces
}

const MAX_CONTINUED_LINES = 100
const EXCERPT_WIDTH = 160
export const SILENCE_DIRECTIVE = 'skillwright-disable-next-line'

/** A text that knows its file, and turns offsets into places and edits. */
export class SourceText implements DecodedText {
  readonly text: string
  readonly byteOrderMark: boolean
  readonly encoding: DecodedText['encoding']
  readonly obstacle?: string
  readonly #lineStarts = [0]
  readonly #lineBreaks = /\r\n?|\n/g
  #indexedToEnd = false
  #masked: string | undefined
  readonly #secrets = lazy(() => (this.masked === this.text ? undefined : SecretTraces.of(this.text)))

  /** `findOwnSecrets` marks what only the file's format knows to be secret. */
  constructor(
    readonly file: string,
    decoded: DecodedText,
    private readonly findOwnSecrets: (text: string) => Span[] = () => [],
  ) {
    this.text = decoded.text
    this.byteOrderMark = decoded.byteOrderMark
    this.encoding = decoded.encoding
    this.obstacle = decoded.obstacle
  }

  static of(file: string, text: string): SourceText {
    return new SourceText(file, { text, byteOrderMark: false, encoding: 'utf-8' })
  }

  /** The line end that new lines should have. */
  get eol(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? '\n'
  }

  /** The text with every secret starred out, and every position unchanged. */
  get masked(): string {
    return (this.#masked ??= maskSpans(this.text, [...spansToMask(this.text), ...this.findOwnSecrets(this.text)]))
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end)
  }

  position(offset: number): Position {
    const index = this.#lineIndexAt(offset)
    return { offset, line: index + 1, column: offset - (this.#lineStarts[index] ?? 0) + 1 }
  }

  range({ start, end }: Span): Range {
    return { start: this.position(start), end: this.position(end) }
  }

  /** The line that holds `offset`, without its line end. */
  lineAt(offset: number): Span {
    const index = this.#lineIndexAt(offset)
    const start = this.#lineStarts[index] ?? 0
    const next = this.#lineStarts[index + 1]
    if (next === undefined) return { start, end: this.text.length }
    return { start, end: next - (next - 2 >= start && this.text.startsWith('\r\n', next - 2) ? 2 : 1) }
  }

  /** The lines that `span` touches, with the last one's line end. */
  wholeLines(span: Span): Span {
    const next = this.#lineStarts[this.#lineIndexAt(span.end) + 1]
    return { start: this.lineAt(span.start).start, end: next ?? this.text.length }
  }

  at(span: Span): PlaceInText {
    const line = this.lineAt(span.start)
    const { start } = this.firstLineOfCommand(line)
    const above = start > 0 ? this.slice(this.lineAt(start - 1)) : ''
    // Below a comment of Markdown's own kind, a backslash only breaks a line of prose.
    const silences = start === line.start || !above.includes('<!--') ? silencedCodes(above) : undefined
    return {
      file: this.file,
      range: this.range(span),
      excerpt: this.#excerpt(line, span),
      silences,
      secrets: this.#secrets(),
    }
  }

  /** A backslash continues a command on the next line, and no comment can stand between the two. */
  firstLineOfCommand(line: Span): Span {
    let first = line
    for (let count = 0; count < MAX_CONTINUED_LINES && first.start > 0; count++) {
      const above = this.lineAt(first.start - 1)
      if (this.text[above.end - 1] !== '\\' || this.slice(above).includes(SILENCE_DIRECTIVE)) break
      first = above
    }
    return first
  }

  replace(span: Span, text: string): Edit {
    return { file: this.file, range: this.range(span), text }
  }

  insert(offset: number, text: string): Edit {
    return this.replace({ start: offset, end: offset }, text)
  }

  #excerpt(line: Span, span: Span): Excerpt {
    const fits = Math.min(span.end, line.end) - line.start <= EXCERPT_WIDTH
    const start = fits ? line.start : Math.max(line.start, span.start - EXCERPT_WIDTH / 4)
    const end = Math.min(line.end, start + EXCERPT_WIDTH)
    const [before, after] = [start > line.start ? '…' : '', end < line.end ? '…' : '']
    const shift = before.length - start
    return {
      text: before + this.masked.slice(start, end) + after,
      mark: { start: span.start + shift, end: Math.max(span.start, Math.min(span.end, end)) + shift },
    }
  }

  // Most places lie in the first lines, so lines are indexed only as far as they are asked for.
  #lineIndexAt(offset: number): number {
    const starts = this.#lineStarts
    while (!this.#indexedToEnd && (starts.at(-1) ?? 0) <= offset) {
      if (this.#lineBreaks.test(this.text)) starts.push(this.#lineBreaks.lastIndex)
      else this.#indexedToEnd = true
    }
    let [low, high] = [0, starts.length - 1]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if ((starts[middle] ?? 0) <= offset) low = middle
      else high = middle - 1
    }
    return low
  }
}

function silencedCodes(line: string): string[] | undefined {
  const at = line.indexOf(SILENCE_DIRECTIVE)
  if (at < 0 || !/<!--|#/.test(line.slice(0, at))) return undefined
  return line.slice(at + SILENCE_DIRECTIVE.length).split(/-->|[\s,]+/)
}

/** Applies edits that do not overlap. Two insertions at one place keep their order. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = ''
  let at = 0
  for (const { range, text: replacement } of edits.toSorted((a, b) => a.range.start.offset - b.range.start.offset)) {
    result += text.slice(at, range.start.offset) + replacement
    at = range.end.offset
  }
  return result + text.slice(at)
}
