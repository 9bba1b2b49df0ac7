import type { Span } from '../core/diagnostic'

const FENCE_OR_COMMENT = /^([ \t]*)(`{3,}|~{3,}|<!--)(.*)/gm
const BLANK_THEN_FIRST_COLUMN = /\n[ \t]*\n(?=\S)/g

/**
 * The stretch around `offset` that parses alone as it does in the whole text. A line in the first column after a
 * blank one ends every open block, unless it lies in a fence or a comment, so only those two need following.
 */
export function sectionFinder(text: string): (offset: number) => Span {
  const shielded = shieldedSpans(text)
  const starts = [0]
  let next = 0
  for (const { index, 0: gap } of text.matchAll(BLANK_THEN_FIRST_COLUMN)) {
    const start = index + gap.length
    while ((shielded[next]?.end ?? Infinity) <= start) next++
    if ((shielded[next]?.start ?? Infinity) >= start) starts.push(start)
  }
  let index = 0
  return (offset) => {
    if ((starts[index] ?? 0) > offset) index = 0
    while ((starts[index + 1] ?? Infinity) <= offset) index++
    return { start: starts[index] ?? 0, end: starts[index + 1] ?? text.length }
  }
}

/** Where in doubt, the rest of the text counts as one such span, and the parser decides. */
function shieldedSpans(text: string): Span[] {
  const spans: Span[] = []
  let open: { start: number; indent: string; marks: string } | undefined
  for (const { index, 0: line, 1: indent = '', 2: marks = '', 3: rest = '' } of text.matchAll(FENCE_OR_COMMENT)) {
    if (open) {
      if (marks === '<!--' && open.indent === '') continue
      const closes = marks.startsWith(open.marks) && rest.trim() === ''
      if (indent !== open.indent && (closes || open.indent !== '')) break
      if (!closes) continue
      // An indented fence ends with its list item, at the first line that is indented less.
      if (open.indent !== '' && /\n\S/.test(text.slice(open.start, index))) break
      spans.push({ start: open.start, end: index + line.length })
      open = undefined
    } else if (marks === '<!--' ? !rest.includes('-->') : !(marks.startsWith('`') && rest.includes('`'))) {
      open = { start: index, indent, marks }
      if (marks === '<!--' || followsHtml(text, index)) break
    }
  }
  return open ? [...spans, { start: open.start, end: text.length }] : spans
}

/** Inside a block of HTML, which runs to the next blank line, backticks open no fence. */
function followsHtml(text: string, lineStart: number): boolean {
  const before = text.slice(Math.max(lineStart - 2000, 0), lineStart)
  return /^ {0,3}</m.test(before.slice(before.lastIndexOf('\n\n') + 1))
}
