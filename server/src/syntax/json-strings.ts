import type { Safety, Span } from '../core/diagnostic'

/** Why a text is not strict JSON. No part of it quotes the text, which may hold a secret. */
export interface JsonFault {
  span: Span
  /** A clause: "JSON allows no comments". */
  cause: string
  /** A sentence, where the repair's title is not one. */
  remedy?: string
  repair?: { title: string; safety: Safety; span: Span; text: string }
}

export interface ScannedString {
  /** Undefined where the string never ends. */
  end?: number
  faults: JsonFault[]
}

const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '“': '“”"', '”': '“”"', '„': '“”', '‘': '’‘', '’': '’' }

export const opensString = (character: string): boolean => Object.hasOwn(CLOSERS, character)

const FITS_AFTER_STRING = /[ \t]*(?:[:,}\]"\r\n#]|\/[/*]|$)/y
const ENDS_VALUE = /\s*(?:,\s*(?:["'“}\]]|\/[/*])|[}\]]|$)/y

function follows(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset
  return pattern.test(text)
}

function* unescaped(characters: string, text: string, from: number): Generator<number, undefined> {
  for (let at = from; at < text.length; at++) {
    if (text[at] === '\\') at++
    else if (characters.includes(text.charAt(at))) yield at
  }
}

/** Where the author meant the string at `start` to close, which is not always at its next quote. */
function closingQuote(text: string, start: number): number | undefined {
  const quotes = unescaped(CLOSERS[text.charAt(start)] ?? '"', text, start + 1)
  const first = quotes.next().value
  if (first === undefined) return undefined
  const spansLines = /[\r\n]/.test(text.slice(start, first))
  if (follows(spansLines ? ENDS_VALUE : FITS_AFTER_STRING, text, first + 1)) return first
  for (const at of quotes) {
    // A quote and a colon end a later key, so the string has been overrun.
    if (text[at + 1] === ':') break
    if (follows(ENDS_VALUE, text, at + 1)) return at
  }
  return spansLines ? undefined : first
}

export function scanString(text: string, start: number): ScannedString {
  const close = closingQuote(text, start)
  if (close === undefined) {
    const line = /^[^\r\n]*/.exec(text.slice(start))?.[0] ?? ''
    const remedy = /\\"[\s,\]}]*$/.test(line) ? 'Write the backslash before its last quote twice.' : 'Close it.'
    const span = { start, end: start + line.length }
    return { faults: [{ span, cause: 'This text has no closing quote', remedy }] }
  }
  const span = { start, end: close + 1 }
  const body = text.slice(start + 1, close)
  const fault = text[start] === '"' ? faultInBody(body, start + 1) : wrongQuotes(body, span, text.charAt(start))
  return { end: span.end, faults: fault ? [fault] : [] }
}

function wrongQuotes(body: string, span: Span, opener: string): JsonFault {
  const inner = body.replace(/\\[^]|"/g, (match) => (match === '"' ? '\\"' : match === "\\'" ? "'" : match))
  return {
    span,
    cause: `JSON takes straight double quotes, and these are ${opener === "'" ? 'single' : 'curly'} quotes`,
    repair: { title: 'Use straight double quotes', safety: 'safe', span, text: `"${inner}"` },
  }
}

const ESCAPE_OR_STRAY = /(\\(?:["\\/bfnrt]|u[\da-fA-F]{4}))|\r\n|[\\"]|[^ -\uffff]/g

/** The first kind of fault only: its repair covers the whole string, and uncovers the next kind. */
function faultInBody(body: string, offset: number): JsonFault | undefined {
  const stray = firstStray(body)
  if (!stray) return undefined
  const span = { start: offset + stray.index, end: offset + stray.index + 1 }
  const whole = { start: offset, end: offset + body.length }
  const rewriting = (title: string, safety: Safety, text: string): JsonFault['repair'] => ({
    title,
    safety,
    span: whole,
    text,
  })
  const replacing = (replace: (stray: string, at: number) => string): string =>
    body.replace(ESCAPE_OR_STRAY, (match, escape: unknown, at: number) => (escape ? match : replace(match, at)))

  if (stray[0] === '"') {
    const text = replacing((match) => (match === '"' ? '\\"' : match))
    const repair = rewriting('Put a backslash before each inner quote', 'unsafe', text)
    return { span, cause: 'This quote ends the text early', repair }
  }
  if (stray[0] === '\\') {
    // In a Windows path, the `\n` of `C:\Users\new` is a backslash too.
    const text = /^[A-Za-z]:\\|^\.{1,2}\\/.test(body)
      ? body.replace(/\\\\?/g, '\\\\')
      : replacing((match, at) => (match !== '\\' ? match : body[at + 1] === "'" ? '' : '\\\\'))
    const repair = rewriting('Write each backslash twice', 'unsafe', text)
    return { span, cause: 'JSON does not allow a single backslash before this character', repair }
  }
  const text = replacing((match) => (match < ' ' ? JSON.stringify(match.replace('\r\n', '\n')).slice(1, -1) : match))
  if (/[\r\n]/.test(stray[0])) {
    const repair = rewriting('Write each line break as \\n', 'safe', text)
    return { span: { start: offset - 1, end: span.start }, cause: 'A JSON text cannot hold a raw line break', repair }
  }
  const name = stray[0] === '\t' ? 'tab' : 'control character'
  return { span, cause: `A JSON text cannot hold a raw ${name}`, repair: rewriting(`Escape the ${name}`, 'safe', text) }
}

function firstStray(body: string): RegExpExecArray | undefined {
  for (const match of body.matchAll(ESCAPE_OR_STRAY)) if (match[1] === undefined) return match
  return undefined
}
