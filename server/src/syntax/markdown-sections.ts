import type { Span } from '../core/diagnostic'
import { spanAt } from '../core/spans'

export interface Section extends Span {
  /** Where the section is one fenced block: what follows its opening marks. */
  info?: string
}

const FENCE_OR_TAG = /\n([ \t]*)(`{3,}|~{3,}|<)([^\n]*)/g
const BLANK_THEN_FIRST_COLUMN = /\n[ \t]*\n(?=\S)/g
const BLANK_LINE = /\n[ \t]*\n/g
/** After a `<`, these open the blocks of HTML that go on past a blank line. */
const LONG_HTML = /^(?:pre|script|style|textarea|\?|!(?!--.*-->))/i

/**
 * Finds the stretch around an offset that parses alone exactly as it does in the whole text, which starts with a line
 * feed. A fence in the first column is one. Any other line in the first column after a blank line ends every open block,
 * except a fence or a long block of HTML that lies in no list or quote.
 */
export function sectionFinder(text: string): (offset: number) => Section {
  const sections: Section[] = []
  let start = 0
  const endAt = (end: number, info?: string): void => {
    sections.push({ start, end, info })
    start = end
  }
  let gap = endOfNext(BLANK_THEN_FIRST_COLUMN, text, 0)
  for (const span of unbrokenSpans(text)) {
    for (; gap < span.start; gap = endOfNext(BLANK_THEN_FIRST_COLUMN, text, gap)) endAt(gap)
    if (gap === span.start || span.info !== undefined) endAt(span.start)
    if (span.info !== undefined) endAt(span.end, span.info)
    if (gap <= span.end) gap = endOfNext(BLANK_THEN_FIRST_COLUMN, text, span.end)
  }
  for (; start < text.length; gap = endOfNext(BLANK_THEN_FIRST_COLUMN, text, gap)) endAt(gap)
  // A section holds the character at the offset if it holds that character's end.
  return (offset) => spanAt(sections, offset + 1) ?? { start: text.length, end: text.length }
}

/** Where no section may start: in each fence, and anywhere after the first line that only the parser can judge. */
function unbrokenSpans(text: string): Section[] {
  const spans: Section[] = []
  const andAllFrom = (start: number, info?: string): Section[] => [...spans, { start, end: text.length, info }]
  let open: { start: number; indent: string; marks: string; info?: string } | undefined
  let htmlEnd = 0
  for (const { index, 0: line, 1: indent = '', 2: marks = '', 3: rest = '' } of text.matchAll(FENCE_OR_TAG)) {
    const [start, end] = [index + 1, index + line.length]
    if (open) {
      if (!marks.startsWith(open.marks) || /[^ \t]/.test(rest)) continue
      if (indent !== open.indent || !keepsIndent(text.slice(open.start, end), indent)) return andAllFrom(open.start)
      spans.push({ start: open.start, end, info: open.info })
      open = undefined
    } else if (marks === '<') {
      if (LONG_HTML.test(rest)) return andAllFrom(start)
      if (start >= htmlEnd) htmlEnd = endOfNext(BLANK_LINE, text, end)
    } else if (!(marks.startsWith('`') && rest.includes('`'))) {
      // If the tag above opened a block of HTML, these marks are a part of it and open no fence.
      if (start < htmlEnd) return andAllFrom(start)
      open = { start, indent, marks, info: indent === '' ? rest : undefined }
    }
  }
  return open ? andAllFrom(open.start, open.info) : spans
}

/** An indented fence may lie in a list item, and then a line that is indented less ends both. */
const keepsIndent = (fence: string, indent: string): boolean =>
  indent === '' || fence.split('\n').every((line) => line.startsWith(indent) || !/[^ \t]/.test(line))

function endOfNext(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from
  return pattern.test(text) ? pattern.lastIndex : text.length
}
