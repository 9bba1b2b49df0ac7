import type { Span } from '../core/diagnostic'
import { matchAt } from '../core/match-at'

/** A fenced block or a span of inline code. The span marks the code, without its backticks. */
export interface Code extends Span {
  /** The first word after the opening fence, in lower case. Empty where there is none, and for inline code. */
  language: string
  /** The text of the span, with the `>` of a quotation blanked, so that every offset holds. */
  text: string
}

const FENCE = /^([ \t>]*(?:(?:[-+*]|\d+[.)])[ \t]+)?)(`{3,}|~{3,})(.*)/gm
const INLINE_CODE = /(?<![`\\])(`+)(?!`)((?:[^\r\n]|\r?\n(?![ \t]*[\r\n|#]))+?)(?<!`)\1(?!`)/g
const MAX_PARAGRAPH = 4096

/** The fenced blocks of a Markdown text, found without parsing it. A block that is never closed runs to the end. */
export function codeBlocksOf(text: string): Code[] {
  const blocks: Code[] = []
  let open: { start: number; before: string; marks: string; language: string } | undefined
  const close = ({ start, before, language }: NonNullable<typeof open>, end: number): void => {
    const code = text.slice(start, end)
    const unquoted = before.includes('>') ? code.replace(/^[ \t>]+/gm, (marks) => ' '.repeat(marks.length)) : code
    blocks.push({ start, end, language, text: unquoted })
  }
  for (const { index, 0: line, 1: before = '', 2: marks = '', 3: info = '' } of text.matchAll(FENCE)) {
    if (!open) {
      if (marks.startsWith('`') && info.includes('`')) continue
      const lineEnd = index + line.length
      const start = Math.min(lineEnd + (text.startsWith('\r\n', lineEnd) ? 2 : 1), text.length)
      open = { start, before, marks, language: /[\w+#-]+/.exec(info)?.[0].toLowerCase() ?? '' }
    } else if (marks.startsWith(open.marks) && info.trim() === '' && before.length < open.before.length + 4) {
      close(open, index)
      open = undefined
    }
  }
  if (open) close(open, text.length)
  return blocks
}

/** The inline code around an offset that lies in no fenced block. */
export function inlineCodeAt(text: string, offset: number): Code | undefined {
  const from = Math.max(0, offset - MAX_PARAGRAPH)
  // Inline code ends with its paragraph, list item, heading or table row.
  const breaks = [...text.slice(from, offset).matchAll(/\n(?=[ \t]*(?:[\r\n|#]|[-+*] |\d+[.)] ))|```\r?\n/g)]
  const last = breaks.at(-1)
  const paragraph = from + (last ? last.index + last[0].length : 0)
  for (const { index, 1: marks = '', 2: code = '' } of text
    .slice(paragraph, offset + MAX_PARAGRAPH)
    .matchAll(INLINE_CODE)) {
    const start = paragraph + index + marks.length
    if (start > offset) break
    const end = start + code.length
    if (offset <= end) return { start, end, language: '', text: code.replace(/[\r\n]/g, ' ') }
  }
  return undefined
}

const INDENTED_COMMAND = /(?: {4}|\t)[ \t]*(?:\$ )?(?:python[\d.]*|uv run) /y
const INDENTED_LINES = /(?:(?: {4}|\t)[ \t]*\S.*(?:\r?\n|$))+/y

/** The paragraph of indented lines around an offset, if the offset's line runs Python. */
export function indentedCommandAt(text: string, offset: number): Code | undefined {
  const from = Math.max(0, offset - MAX_PARAGRAPH)
  const before = text.slice(from, offset)
  if (!matchAt(INDENTED_COMMAND, text, from + before.lastIndexOf('\n') + 1)) return undefined
  const blank = [...before.matchAll(/\n[ \t\r]*\n/g)].at(-1)
  if (!blank) return undefined
  const start = from + blank.index + blank[0].length
  const lines = matchAt(INDENTED_LINES, text, start)?.[0] ?? ''
  return offset < start + lines.length ? { start, end: start + lines.length, language: '', text: lines } : undefined
}

export const isShellCode = ({ language }: Code): boolean => /^(?:(?:ba|z|k)?sh|shell|shellscript)$/.test(language)

export const isWindowsCode = ({ language }: Code): boolean =>
  /^(?:powershell|pwsh|ps1?|cmd|bat|batch|dos)$/.test(language)

export const isPythonCode = ({ language }: Code): boolean => /^(?:i?python3?|py3?|pycon)$/.test(language)

const STARTS_PYTHON = String.raw`^[ \t]*(?:\$ )?(?:uv run )?python[\d.]* +(?:-[uBIOW] +)*`
const HERE_DOCUMENT = String.raw`(?:-(?: [^<\r\n]{0,200})?)?<<-? *["']?(\w+)["']?.*\r?\n([^]*?)(?=^[ \t]*\1[ \t\r]*$|$(?![^]))`
const GIVEN_TO_PYTHON = new RegExp(
  String.raw`${STARTS_PYTHON}(?:${HERE_DOCUMENT}|-c +(["'])([^]*?)(?=\3|$(?![^])))`,
  'gm',
)

/** The programs that a block of commands hands to Python, in a here-document or with `-c`. */
export const pythonWithin = ({ start, text }: Code): Code[] =>
  Array.from(text.matchAll(GIVEN_TO_PYTHON), ({ index, 0: whole, 2: inDocument, 4: quoted }) => {
    const [program, end] = [inDocument ?? quoted ?? '', start + index + whole.length]
    // The shell may fill in a part of such an import.
    const known = program.replace(/^[ \t]*(?:from|import) [^;$\n]*\$.*/gm, (line) => ' '.repeat(line.length))
    return { start: end - program.length, end, language: 'python', text: known }
  })

/** A block's Python, with the prompts of an interactive session blanked. Add `code.start` to its offsets. */
export const pythonIn = ({ text }: Code): string =>
  text.replace(/^[ \t]*(?:>>>|\.\.\.) /gm, (mark) => ' '.repeat(mark.length))
