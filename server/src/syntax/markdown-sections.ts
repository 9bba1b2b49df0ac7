import type { Span } from '../core/diagnostic'

const FENCE_OR_TAG = /(?:^|\n)([ \t]*)(`{3,}|~{3,}|<)([^\n]*)/g
const BLANK_THEN_FIRST_COLUMN = /\n[ \t]*\n(?=\S)/g
const BLANK_LINE = /\n[ \t]*\n/g
/** After a `<`, these open the blocks of HTML that go on past a blank line. */
const LONG_HTML = /^(?:pre|script|style|textarea|\?|!(?!--.*-->))/i

/**
 * Finds the stretch around an offset that parses alone exactly as it does in the whole text. A line in the first
 * column after a blank line ends every open block, except a fence or a long block of HTML that lies in no list or quote.
 */
export function sectionFinder(text: string): (offset: number) => Span {
  const unbroken = unbrokenSpans(text)
  const starts = [0]
  let next = 0
  for (const { index, 0: gap } of text.matchAll(BLANK_THEN_FIRST_COLUMN)) {
    const start = index + gap.length
    while ((unbroken[next]?.end ?? Infinity) <= start) next++
    if ((unbroken[next]?.start ?? Infinity) >= start) starts.push(start)
  }
  let index = 0
  return (offset) => {
    if ((starts[index] ?? 0) > offset) index = 0
    while ((starts[index + 1] ?? Infinity) <= offset) index++
    return { start: starts[index] ?? 0, end: starts[index + 1] ?? text.length }
  }
}

/** Where no section may start: in each fence, and anywhere after the first line that only the parser can judge. */
function unbrokenSpans(text: string): Span[] {
  const spans: Span[] = []
  const andAllFrom = (start: number): Span[] => [...spans, { start, end: text.length }]
  let open: { start: number; indent: string; marks: string } | undefined
  let htmlEnd = 0
  for (const { index, 0: line, 1: indent = '', 2: marks = '', 3: rest = '' } of text.matchAll(FENCE_OR_TAG)) {
    const end = index + line.length
    const start = end - indent.length - marks.length - rest.length
    if (open) {
      if (!marks.startsWith(open.marks) || /[^ \t]/.test(rest)) continue
      if (indent !== open.indent || !keepsIndent(text.slice(open.start, end), indent)) break
      spans.push({ start: open.start, end })
      open = undefined
    } else if (marks === '<') {
      if (LONG_HTML.test(rest)) return andAllFrom(start)
      if (start >= htmlEnd) htmlEnd = nextBlankLine(text, end)
    } else if (!(marks.startsWith('`') && rest.includes('`'))) {
      // If the tag above opened a block of HTML, these marks are a part of it and open no fence.
      if (start < htmlEnd) return andAllFrom(start)
      open = { start, indent, marks }
    }
  }
  return open ? andAllFrom(open.start) : spans
}

/** An indented fence may lie in a list item, and then a line that is indented less ends both. */
const keepsIndent = (fence: string, indent: string): boolean =>
  indent === '' || fence.split('\n').every((line) => line.startsWith(indent) || !/[^ \t]/.test(line))

function nextBlankLine(text: string, from: number): number {
  BLANK_LINE.lastIndex = from
  return BLANK_LINE.exec(text)?.index ?? text.length
}
