import { type MarkdownParser, parser } from '@lezer/markdown'
import type { Span } from '../core/diagnostic'
import { lazy } from '../core/lazy'
import { sectionFinder } from './markdown-sections'

export type MarkdownContext =
  | { kind: 'prose' | 'comment' | 'link-text' | 'html' }
  | { kind: 'code-span' | 'link-target'; span: Span }
  | { kind: 'code-block'; language: string; start: number }

interface Element {
  type: number
  from: number
  to: number
  children?: readonly Element[]
}

// Emphasis changes nothing here, and is the slow part of inline parsing.
const inlineParser = lazy((): MarkdownParser => parser.configure({ remove: ['Emphasis', 'HardBreak', 'Entity'] }))

const blockParser = lazy((): MarkdownParser => {
  const skipEverything = { name: 'Skip', before: 'Escape', parse: ({ end }: { end: number }): number => end }
  return parser.configure({ parseInline: [skipEverything] })
})

/** The block parser takes quadratic time on thousands of nested quotes or lists, so they count as plain text. */
const DEEP_NESTING = /^[-+*> \t\d.)]{200,}/gm

/**
 * While a paragraph may still be a link's definition, the block parser copies it again at each line. A label has at most
 * 999 characters, so a bracket that stays open for longer, as that of a JSON array does, counts as plain text.
 */
const ENDLESS_LABEL = /\[(?=[^[\]]{999})/g

/** A longer paragraph is read a line at a time, and a longer line only around the offset. */
const MAX_INLINE_LENGTH = 4096

/**
 * Says what kind of Markdown surrounds an offset of `text`, which starts to be Markdown at `start`.
 * It parses only the sections that it is asked about, and inline syntax only in those paragraphs.
 */
export function markdownContexts(text: string, start: number): (offset: number) => MarkdownContext {
  // The parser knows only line feeds, and the offsets must stay.
  const body = text
    .slice(start)
    .replace(/\r\n?/g, (eol) => (eol === '\r' ? '\n' : ' \n'))
    .replace(DEEP_NESTING, (marks) => 'x'.repeat(marks.length))
  const sectionAt = sectionFinder(body)
  let current: { start: number; contextAt: (offset: number) => MarkdownContext } | undefined
  return (offset) => {
    const section = sectionAt(offset - start)
    if (current?.start !== section.start) {
      current = {
        start: section.start,
        contextAt: parsedContexts(body.slice(section.start, section.end), start + section.start),
      }
    }
    return current.contextAt(offset)
  }
}

/** The same for a `part` that is parsed whole, and lies at `start` in its text. */
export function parsedContexts(part: string, start: number): (offset: number) => MarkdownContext {
  const blocks = blockParser().parse(part.replace(ENDLESS_LABEL, 'x'))
  let inline: { from: number; to: number; elements: readonly Element[] } | undefined

  return (offset) => {
    const at = offset - start
    const innermost = blocks.resolveInner(at, 1)
    const block =
      innermost.name === 'CodeText' || innermost.name === 'CodeInfo' ? (innermost.parent ?? innermost) : innermost
    if (block.name === 'FencedCode' || block.name === 'CodeBlock') {
      const info = block.getChild('CodeInfo')
      return {
        kind: 'code-block',
        language: info ? part.slice(info.from, info.to).toLowerCase() : '',
        start: start + block.from,
      }
    }
    if (block.name === 'CommentBlock') return { kind: 'comment' }
    if (block.name === 'URL') return { kind: 'link-target', span: { start: start + block.from, end: start + block.to } }

    if (!inline || at < inline.from || at >= inline.to) {
      const { from, to } = block.to - block.from > MAX_INLINE_LENGTH ? around(part, at) : block
      inline = { from, to, elements: inlineParser().parseInline(part.slice(from, to), start + from) }
    }
    return inlineContext(inline.elements, offset)
  }
}

function around(text: string, at: number): { from: number; to: number } {
  const earliest = Math.max(0, at - MAX_INLINE_LENGTH / 4)
  const window = text.slice(earliest, at + MAX_INLINE_LENGTH / 4)
  const lineEnd = window.indexOf('\n', at - earliest)
  return {
    from: earliest + window.lastIndexOf('\n', at - earliest) + 1,
    to: earliest + (lineEnd < 0 ? window.length : lineEnd),
  }
}

function inlineContext(elements: readonly Element[], offset: number): MarkdownContext {
  const element = elements.find(({ from, to }) => from <= offset && offset < to)
  if (!element) return { kind: 'prose' }
  const span = { start: element.from, end: element.to }
  const nameOf = ({ type }: Element): string | undefined => inlineParser().nodeSet.types[type]?.name
  switch (nameOf(element)) {
    case 'InlineCode':
      return { kind: 'code-span', span }
    case 'URL':
      return { kind: 'link-target', span }
    case 'Comment':
      return { kind: 'comment' }
    case 'HTMLTag':
      return { kind: 'html' }
    default: {
      const children = element.children ?? []
      const inner = inlineContext(children, offset)
      const hasTarget = children.some((child) => nameOf(child) === 'URL')
      return hasTarget && (inner.kind === 'prose' || inner.kind === 'code-span') ? { kind: 'link-text' } : inner
    }
  }
}
