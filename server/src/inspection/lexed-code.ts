import type { Span } from '../core/diagnostic'

/** How a language writes its strings and comments. */
export interface Grammar {
  /** Matches each string and each comment, with the `g` flag. */
  tokens: RegExp
  /** Whether a token is for a person only, as a comment is. */
  isRemark: (token: string, text: string, start: number) => boolean
}

/** No string starts at an escaped quote. Trying each would read an unclosed string again and again. */
export const DOUBLE_QUOTED = String.raw`"(?<!\\")[^"\\\n]*(?:\\[^][^"\\\n]*)*"`
export const SINGLE_QUOTED = DOUBLE_QUOTED.replaceAll('"', "'")

export interface Match extends Span {
  groups: (string | undefined)[]
}

/** Code in which a search passes over remarks, and can tell a string from the code around it. */
export class LexedCode {
  /** The text with its remarks blanked, so that every offset holds. */
  readonly code: string
  readonly strings: Span[] = []

  constructor(text: string, { tokens, isRemark }: Grammar) {
    this.code = text.replace(tokens, (token: string, ...rest: unknown[]) => {
      const start = rest.find((each) => typeof each === 'number') ?? 0
      if (isRemark(token, text, start)) return ' '.repeat(token.length)
      this.strings.push({ start, end: start + token.length })
      return token
    })
  }

  /** The matches that do not start inside a string. `pattern` needs the `g` flag. */
  *matches(pattern: RegExp): Generator<Match> {
    let next = 0
    for (const match of this.code.matchAll(pattern)) {
      while ((this.strings[next]?.end ?? Infinity) <= match.index) next++
      if ((this.strings[next]?.start ?? Infinity) >= match.index)
        yield { start: match.index, end: match.index + match[0].length, groups: match.slice(1) }
    }
  }
}

/** The plain words in quotes in a piece of code: `a` and `b` of `c("a", "b")`. */
export const quotedWords = (code: string): string[] =>
  [...code.matchAll(/(["'])([\w@./+=<>:-]+)\1/g)].map(([, , word = '']) => word)
