import type { Safety, Span } from '../core/diagnostic'
import type { SourceText } from '../core/source-text'
import { type JsonFault, opensString, scanString } from './json-strings'

type Expected = 'value' | 'key' | 'colon' | 'comma' | 'end'

interface Token extends Span {
  /** The character itself for punctuation. */
  kind: string
}

const SPACE = /[ \t\r\n]+/y
const ODD_SPACE = /(?:[^\S \t\r\n]|[\u200b-\u200d\u2060])+/y
const COMMENT = /(?:\/\/|#)[^\r\n]*|\/\*[^]*?(?:\*\/|$)/y
const WORD = /(?:[^\s,:{}[\]"/]|\/(?![/*]))+/y
const LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)$/
const PYTHON_LITERALS = new Map(Object.entries({ True: 'true', False: 'false', None: 'null' }))
const FULL_WIDTH = new Map(Object.entries({ '，': ',', '：': ':' }))

const repair = (title: string, safety: Safety, span: Span, text: string): JsonFault['repair'] => ({
  title,
  safety,
  span,
  text,
})

/** Ends early at a string that never closes. */
function* scan(source: SourceText): Generator<Token | JsonFault> {
  const { text } = source
  let at = 0
  const take = (pattern: RegExp): Span | undefined => {
    pattern.lastIndex = at
    return pattern.test(text) ? { start: at, end: (at = pattern.lastIndex) } : undefined
  }
  while (at < text.length) {
    if (take(SPACE)) continue
    const [start, character] = [at, text.charAt(at)]
    const plain = FULL_WIDTH.get(character)
    let span: Span | undefined
    if ((span = take(ODD_SPACE))) {
      const cause = 'This is an invisible or special space, which JSON does not allow'
      yield { span, cause, repair: repair('Use plain spaces', 'safe', span, ' '.repeat(span.end - start)) }
    } else if ((span = take(COMMENT))) {
      const removal = repair('Remove the comment', 'unsafe', withSpaceAround(source, span), '')
      yield { span, cause: 'JSON allows no comments', repair: removal }
    } else if (opensString(character)) {
      const { end, faults } = scanString(text, start)
      yield* faults
      at = end ?? text.length
      yield { kind: end === undefined ? 'unclosed' : 'string', start, end: at }
    } else if (plain) {
      span = { start, end: ++at }
      yield {
        span,
        cause: `This "${character}" is full-width`,
        repair: repair(`Write "${plain}"`, 'safe', span, plain),
      }
      yield { kind: plain, ...span }
    } else if ((span = take(WORD))) yield { kind: 'word', ...span }
    else yield { kind: character, start, end: ++at }
  }
}

function withSpaceAround(source: SourceText, span: Span): Span {
  const before = source.slice({ start: source.lineAt(span.start).start, end: span.start })
  const after = source.slice({ start: span.end, end: source.lineAt(span.end).end })
  if (before.trim() === '' && after.trim() === '') return source.wholeLines(span)
  return { start: span.start - (before.length - before.trimEnd().length), end: span.end }
}

/** Names what keeps a text from being strict JSON. It goes on past a fault only where the meaning is plain. */
export function* diagnoseJson(source: SourceText): Generator<JsonFault> {
  const open: Token[] = []
  let expected: Expected = 'value'
  let previous: Token | undefined
  const afterComma = (): Expected => (open.at(-1)?.kind === '{' ? 'key' : 'value')
  const afterValue = (): Expected => (open.length > 0 ? 'comma' : 'end')

  for (const token of scan(source)) {
    if ('cause' in token) {
      yield token
      continue
    }
    const { kind } = token
    if (kind === 'unclosed') return
    const startsValue = ['string', 'word', '{', '['].includes(kind)
    if (expected === 'comma' && previous && startsValue && (kind !== 'word' || LITERAL.test(source.slice(token)))) {
      const insertion = repair('Add the comma', 'safe', { start: previous.end, end: previous.end }, ',')
      yield { span: previous, cause: 'A comma is missing after this', repair: insertion }
      expected = afterComma()
    }

    if (kind === (open.at(-1)?.kind === '{' ? '}' : ']') && open.length > 0 && mayClose(expected, previous)) {
      if (previous?.kind === ',') yield strayComma(previous, 'JSON allows no comma after the last item')
      open.pop()
      expected = afterValue()
    } else if (kind === ',' && expected === 'comma') expected = afterComma()
    else if (kind === ',' && (expected === 'end' || previous?.kind === ',')) {
      yield strayComma(token, 'This is an extra comma')
      continue
    } else if (kind === ':' && expected === 'colon') expected = 'value'
    else if (expected === 'key' && (kind === 'string' || kind === 'word')) {
      if (kind === 'word') yield bareKey(source, token)
      expected = 'colon'
    } else if (expected === 'value' && startsValue) {
      const fault = kind === 'word' ? wordFault(source, token) : undefined
      if (fault) yield fault
      if (fault && !fault.repair) return
      if (kind === '{' || kind === '[') open.push(token)
      expected = kind === '{' ? 'key' : kind === '[' ? 'value' : afterValue()
    } else {
      yield { span: token, ...unexpected(expected, open.at(-1)) }
      return
    }
    previous = token
  }

  const unclosed = open.at(-1)
  if (!previous) yield { span: { start: 0, end: 0 }, cause: 'The file is empty', remedy: 'It must hold a JSON object.' }
  if (unclosed) {
    const remedy = `Add the missing "${unclosed.kind === '{' ? '}' : ']'}", or see whether the file was cut short.`
    yield { span: unclosed, cause: `This "${unclosed.kind}" is never closed`, remedy }
  }
}

const mayClose = (expected: Expected, previous: Token | undefined): boolean =>
  expected !== 'colon' && previous?.kind !== ':'

const strayComma = (span: Span, cause: string): JsonFault => ({
  span,
  cause,
  repair: repair('Remove the comma', 'safe', span, ''),
})

function bareKey(source: SourceText, span: Span): JsonFault {
  const key = source.slice(span)
  const quoting = /^[\w$-]+$/.test(key) ? repair('Quote the key', 'safe', span, `"${key}"`) : undefined
  return { span, cause: 'A JSON key must be in double quotes', repair: quoting }
}

function wordFault(source: SourceText, span: Span): JsonFault | undefined {
  const word = source.slice(span)
  if (LITERAL.test(word)) return undefined
  const meant = PYTHON_LITERALS.get(word)
  if (meant)
    return { span, cause: `${word} is Python, not JSON`, repair: repair(`Write ${meant}`, 'safe', span, meant) }
  if (word.startsWith('```'))
    return { span, cause: 'This is a Markdown code fence', remedy: 'Keep only the JSON in it.' }
  return { span, cause: 'This is not a JSON value', remedy: 'Put text in double quotes.' }
}

function unexpected(expected: Expected, open: Token | undefined): Pick<JsonFault, 'cause' | 'remedy'> {
  if (expected === 'end')
    return { cause: 'There is more text after the end of the JSON', remedy: 'A file holds one object.' }
  const wanted = {
    value: 'a value',
    key: 'a key in double quotes',
    colon: 'a colon after the key',
    comma: `a comma or "${open?.kind === '{' ? '}' : ']'}"`,
  }
  return { cause: `JSON needs ${wanted[expected]} here` }
}
