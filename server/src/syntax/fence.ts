import type { Span } from '../core/diagnostic'
import { spanAt } from './repair'

export type FenceFault =
  | { kind: 'missing' }
  /** Something stands before the opening line. */
  | { kind: 'late'; span: Span; blank: boolean }
  /** The opening line is nearly `---`. */
  | { kind: 'inexact'; span: Span }
  /** The opening line has only white space after its `---`, which some hosts accept. */
  | { kind: 'spaced'; span: Span }
  /** The opening line is there twice. YAML takes the second for a document's start, but some hosts end the block there. */
  | { kind: 'doubled'; span: Span }
  /** Further lines of `---` close an empty block, and the keys come after them. */
  | { kind: 'emptied'; span: Span }
  /** `nearMiss` is a line that was meant to close the block. */
  | { kind: 'unclosed'; span: Span; nearMiss?: Span }

export interface Fenced {
  /** The YAML between the fences. Absent when there is no telling where it lies. */
  block?: Span
  bodyStart: number
  fault?: FenceFault
}

// Word processors turn three hyphens into dashes.
const FENCE_LIKE = String.raw`[ \t\u00a0]{0,40}(?:-{2,40}|[-–—]{0,2}[–—][-–—]{0,2})[ \t\u00a0]{0,200}`
const OPENING = new RegExp(String.raw`^${FENCE_LIKE}(?:yaml|#[^\r\n]{0,200})?(\r\n?|\n)`, 'm')
const NEAR_CLOSING = new RegExp(String.raw`^(?:${FENCE_LIKE}|\.\.\.)$`, 'm')
const HAS_OUR_KEYS = /^["']?(?:name|description)["']?[ \t]*[:：]/im

/** How far into a file a misplaced block is looked for. */
const SEARCH_LENGTH = 16_384

/** The importer wants exactly `---` and a line end first, and stops at the next line that starts with `---`. */
export function findFences(text: string): Fenced {
  const opening = OPENING.exec(text.slice(0, SEARCH_LENGTH))
  if (!opening) return { bodyStart: 0, fault: { kind: 'missing' } }
  const start = opening.index + opening[0].length
  const line = { start: opening.index, end: start - (opening[1]?.length ?? 0) }
  const closing = closingFence(text, start)

  const isExact = text.slice(line.start, line.end) === '---'
  const blank = text.slice(0, line.start).trim() === ''
  const looksMeant =
    (isExact && blank) || HAS_OUR_KEYS.test(text.slice(start, closing?.block.end ?? start + SEARCH_LENGTH))
  if (!looksMeant) return { bodyStart: 0, fault: { kind: 'missing' } }

  const fenced = closing ?? { bodyStart: start }
  if (line.start > 0) return { ...fenced, fault: { kind: 'late', span: { start: 0, end: line.start }, blank } }
  const isSpaced = /^---[ \t]+$/.test(text.slice(line.start, line.end))
  if (!isExact && !isSpaced) return { ...fenced, fault: { kind: 'inexact', span: line } }
  if (closing && isSpaced) return { ...closing, fault: { kind: 'spaced', span: line } }
  if (closing) return afterDoubledFence(text, start) ?? closing
  const near = NEAR_CLOSING.exec(text.slice(start, start + SEARCH_LENGTH))
  const nearMiss = near ? { start: start + near.index, end: start + near.index + near[0].length } : undefined
  return { ...fenced, fault: { kind: 'unclosed', span: line, nearMiss } }
}

type Closed = Required<Omit<Fenced, 'fault'>>

const FURTHER_FENCES = /^(?:(?:\s*[\r\n])?-{3,40}[ \t]*(?=[\r\n]))+(?:\r\n?|\n)/

function afterDoubledFence(text: string, start: number): Fenced | undefined {
  const [further] = FURTHER_FENCES.exec(text.slice(start, start + SEARCH_LENGTH)) ?? []
  if (further === undefined) return undefined
  const span = { start, end: start + further.length }
  const closing = closingFence(text, span.end)
  const yaml = closing ? text.slice(span.end, closing.block.end) : ''
  if (!closing || !HAS_OUR_KEYS.test(yaml)) return undefined
  if (further.trimEnd() === '---') return { ...closing, fault: { kind: 'doubled', span } }
  // The block may be empty on purpose, above a text that has a rule further down.
  const startsWithKey = /^\s*["']?[\w-]+["']?[ \t]*[:：]/.test(yaml)
  return startsWithKey ? { ...closing, fault: { kind: 'emptied', span } } : undefined
}

/** The lines of a code fence that opens at the end of `before`, and closes after the frontmatter or the whole Skill.
 * A comment with the file's name counts as a part of the opening line. */
export function codeFenceAround(text: string, before: Span, bodyStart: number): Span[] {
  const opening = /^(`{3,20}|~{3,20})[^`\r\n]{0,200}[\r\n]+(?:\W.{0,80}SKILL\.md.{0,8}[\r\n]+)?(?![^])/m.exec(
    text.slice(before.start, before.end),
  )
  if (!opening) return []
  const body = text.slice(bodyStart)
  const closing = unpairedLine([...body.matchAll(new RegExp(String.raw`^${opening[1]}(.*)(?:\r\n?|\n|$)`, 'gm'))], body)
  const spanOf = ({ index, 0: line }: RegExpExecArray, base: number): Span => spanAt(base + index, line.length)
  return [spanOf(opening, before.start), ...(closing ? [spanOf(closing, bodyStart)] : [])]
}

/** The Skill's own blocks of code come in pairs of lines, and only the first of a pair can name a language. */
function unpairedLine(lines: RegExpExecArray[], body: string): RegExpExecArray | undefined {
  const isBare = (line: RegExpExecArray | undefined): boolean => line?.[1]?.trim() === ''
  if (lines.length % 2 === 0) return undefined
  const [first] = lines
  if (isBare(first) && body.slice(0, first?.index).trim() === '') return first
  // A line that ends a block stands just below its last line, and above a blank one.
  const looksLikeEnd = ({ index, 0: line }: RegExpExecArray): boolean =>
    /[^\s:]\r?\n$/.test(body.slice(Math.max(0, index - 3), index)) && /[\r\n]/.test(body.charAt(index + line.length))
  const stray = lines.find((line, index) => index % 2 === 0 && isBare(line) && looksLikeEnd(line))
  if (stray) return stray
  const outOfStep = lines.findIndex((line, index) => index % 2 === 1 && !isBare(line))
  const line = lines.at(outOfStep < 0 ? -1 : outOfStep - 1)
  return isBare(line) ? line : undefined
}

function closingFence(text: string, start: number): Closed | undefined {
  const pattern = /(\r\n?|\n)---(?:\r\n?|\n)?/g
  pattern.lastIndex = start - 1
  const match = pattern.exec(text)
  if (!match) return undefined
  return { block: { start, end: Math.max(start, match.index) }, bodyStart: match.index + match[0].length }
}
