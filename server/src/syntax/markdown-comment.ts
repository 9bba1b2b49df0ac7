import { type MarkdownParser, Table, parser } from '@lezer/markdown'
import { lazy } from '../core/lazy'
import { sectionFinder } from './markdown-sections'

/** Where a comment goes: on a new line that starts with `indent`, or at `column` of the line that is there. */
export type CommentPlace = { indent: string } | { column: number }

/** A line of a fenced block. The code is without the marks of the quotes and lists that hold it. */
export interface FencedLine {
  language: string
  codeAbove: string
  code: string
  /** What stands before `code` in the file. */
  margin: string
}

const tableParser = lazy((): MarkdownParser => parser.configure(Table))

/** Parsing can take quadratic time, so no place is looked for in a longer stretch, or near a longer line. */
const MAX_STRETCH = 16_384
const MAX_LINE = 2048
const SAMPLE = '<!-- comment -->'
/** Not blank, and not the dashes of a table, which the parser misses where it starts inside a paragraph. */
const HAS_WORDS = /[^-|:> \t]/
/** GitHub's `[!NOTE]` must stand alone on its line. */
const ALERT = /\[!\w+\]/
const QUOTES = /^[ \t>]*/
const QUOTES_AND_BULLETS = /^(?:[ \t>]|(?:[-+*]|\d+[.)])(?=[ \t]))*/

/** One line of Markdown, with as much around it as decides how it is read. */
export class MarkdownLine {
  private constructor(
    private readonly above: string,
    private readonly rest: string,
  ) {}

  /** The line that starts at an offset of a text that is all Markdown. */
  static at(markdown: string, lineStart: number): MarkdownLine | undefined {
    const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, '\n')
    const above = `\n${withLineFeeds(markdown.slice(0, lineStart))}`
    const rest = withLineFeeds(markdown.slice(lineStart))
    // From the block before, because a list goes on over a blank line.
    const { start } = sectionFinder(above + rest)(Math.max(0, above.trimEnd().length - 1))
    const end = /\n[ \t]*\n/.exec(rest)?.index ?? rest.length
    const stretch = above.slice(start) + rest.slice(0, end)
    const isShort = stretch.length <= MAX_STRETCH && stretch.split('\n').every(({ length }) => length <= MAX_LINE)
    return isShort ? new MarkdownLine(above.slice(start), rest.slice(0, end)) : undefined
  }

  /** A place on the line above where an HTML comment is read as one, and changes nothing else. The parser decides. */
  placeForComment(): CommentPlace | undefined {
    const { above, rest } = this
    // The parser does not know that a formula is open.
    if (above.split('$$').length % 2 === 0) return undefined
    const structure = structureOf(above + rest)
    const fits = (at: number, before: string, after = ''): boolean => {
      const text = above.slice(0, at) + before + SAMPLE + after + above.slice(at) + rest
      return structureOf(text, at + before.length) === structure
    }
    const ownLine = (indent: string): CommentPlace | undefined =>
      fits(above.length, indent, '\n') ? { indent } : undefined

    const lineAbove = above.slice(0, -1).split('\n').at(-1) ?? ''
    // A hard line break, and the pipe that ends a row, must stay last.
    const column = lineAbove
      .trimEnd()
      .replace(/[\\|]$/, '')
      .trimEnd().length
    const appended = (): CommentPlace | undefined =>
      HAS_WORDS.test(lineAbove) && !ALERT.test(lineAbove) && fits(above.length - 1 - lineAbove.length + column, ' ')
        ? { column }
        : undefined
    const inItemAbove = QUOTES_AND_BULLETS.exec(rest)?.[0].replace(/[^\t>]/g, ' ') ?? ''
    return ownLine(QUOTES.exec(rest)?.[0] ?? '') ?? appended() ?? ownLine(inItemAbove)
  }

  /** Undefined unless the line is one of a fenced block's code. */
  inFence(): FencedLine | undefined {
    const text = this.above + this.rest
    const [start, end] = [this.above.length, this.above.length + this.rest.search(/\n|$/)]
    const piece = tableParser().parse(text).resolveInner(end, -1)
    const info = piece.parent?.getChild('CodeInfo')
    if (piece.name !== 'CodeText' || !info) return undefined
    const pieces = piece.parent?.getChildren('CodeText') ?? []
    const codeStart = Math.max(start, piece.from)
    return {
      language: text.slice(info.from, info.to).split(/\s/)[0]?.toLowerCase() ?? '',
      codeAbove: pieces.map(({ from, to }) => text.slice(from, Math.min(to, start))).join(''),
      code: text.slice(codeStart, end),
      margin: text.slice(start, codeStart),
    }
  }
}

/** The nested names of all nodes, but for the comment that must start at `commentStart`. */
function structureOf(text: string, commentStart?: number): string | undefined {
  let structure = ''
  let lacksComment = commentStart !== undefined
  tableParser()
    .parse(text)
    .iterate({
      enter({ name, from }) {
        const isTheComment = from === commentStart && name.startsWith('Comment')
        if (isTheComment) lacksComment = false
        // A new line in a quote has marks of its own.
        if (isTheComment || name === 'QuoteMark') return false
        structure += `${name}(`
        return true
      },
      leave: () => void (structure += ')'),
    })
  return lacksComment ? undefined : structure
}
