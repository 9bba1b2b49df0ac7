import type { Span } from '../core/diagnostic'

/** A simple statement, a decorator, or the header of a block up to its colon. */
export interface Statement extends Span {
  /** The word that opens a block, such as `def`, `for` or `else`, without `async`. */
  opens?: string
  /** The header of the block that holds it. */
  parent?: Statement
}

export interface Outline {
  statements: Statement[]
  /** False where a bracket or a string is left open, as while someone types. */
  isWhole: boolean
}

const GAP = /(?:[\s;]+|#[^\r\n]*|\\(?=[\r\n]))*/y
const HEADER =
  /(?:async\s+)?(def|class|if|elif|else|for|while|try|except|finally|with)\b|(match|case)\b(?=\s[^\r\n=]*:[ \t]*(?:#|[\r\n]))/y
export const STRING = String.raw`"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*)*"""|'''[^'\\]*(?:(?:\\[^]|'(?!''))[^'\\]*)*'''|"(?!"")[^"\\\n]*(?:\\(?:\r\n|[^])[^"\\\n]*)*"|'(?!'')[^'\\\n]*(?:\\(?:\r\n|[^])[^'\\\n]*)*'`
const PLAIN_AT_TOP = new RegExp(String.raw`(?:[^"'#\\()[\]{}:;\r\n]+|${STRING}|\\(?:\r\n|[^])|:=){0,999}`, 'y')
const PLAIN_IN_BRACKETS = new RegExp(String.raw`(?:[^"'#()[\]{}]+|${STRING}|#[^\r\n]*){0,999}`, 'y')
export const STRING_OR_COMMENT = new RegExp(String.raw`${STRING}|#[^\r\n]*`, 'g')

/**
 * Cuts Python into statements by its strings, brackets and indentation alone. That is many times faster than
 * parsing, so a reader parses only the statements that concern it, and a fault in one statement spoils no other.
 */
export function outlineOf(text: string): Outline {
  const statements: Statement[] = []
  const open: { header: Statement; indent: number }[] = []
  let isWhole = true
  let indent = 0
  for (let at = 0, start = skip(GAP, text, 0); start < text.length; start = skip(GAP, text, at)) {
    let lineStart = start
    while (lineStart > at && text[lineStart - 1] !== '\n' && text[lineStart - 1] !== '\r') lineStart--
    if (lineStart > at || at === 0) {
      indent = start - lineStart
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop()
    }
    HEADER.lastIndex = start
    const header = HEADER.exec(text)
    const opens = header?.[1] ?? header?.[2]
    const { end, isClosed } = endOfStatement(text, start, opens !== undefined)
    const statement = { start, end, opens, parent: open.at(-1)?.header }
    statements.push(statement)
    if (opens) open.push({ header: statement, indent })
    isWhole &&= isClosed
    at = end
  }
  return { statements, isWhole }
}

function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from
  pattern.test(text)
  return pattern.lastIndex
}

function endOfStatement(text: string, start: number, isHeader: boolean): { end: number; isClosed: boolean } {
  let depth = 0
  let isClosed = true
  for (let at = start; ;) {
    const from = at
    at = skip(depth === 0 ? PLAIN_AT_TOP : PLAIN_IN_BRACKETS, text, at)
    const mark = text[at]
    if (mark === undefined) return { end: at, isClosed: isClosed && depth === 0 }
    if (depth === 0 && mark === ':' && isHeader) return { end: at + 1, isClosed }
    if (depth === 0 && '\r\n;#'.includes(mark)) return { end: at, isClosed }
    if ('([{'.includes(mark)) depth++
    else if (')]}'.includes(mark)) {
      if (depth === 0) isClosed = false
      else depth--
    } else if (at > from) continue
    else if (text.startsWith('"""', at) || text.startsWith("'''", at)) return { end: text.length, isClosed: false }
    else if (mark !== ':') isClosed = false
    at++
  }
}

/** The header of the function or class that holds a statement. Undefined for what runs when the module loads. */
export function scopeOf({ parent }: Statement): Statement | undefined {
  while (parent && parent.opens !== 'def' && parent.opens !== 'class') parent = parent.parent
  return parent
}

/** The headers of the blocks around a statement, from the inside out. */
export function* blocksAround({ parent }: Statement): Generator<Statement> {
  for (; parent; parent = parent.parent) yield parent
}

/** Code with its comments gone and its strings emptied, for asking which names it uses. */
export const withoutText = (code: string): string =>
  code.replace(STRING_OR_COMMENT, (text) => (text.startsWith('#') ? '' : '""'))
