import type { Span } from './diagnostic'
import { ANY_PREFIX, SHAPES, TOKENS, type TokenShape } from './token-shapes'

export interface Secret extends Span {
  /** With its article: "a GitHub token". */
  kind: string
}

/** No secret takes more bytes, even at four bytes to a character. */
export const MAX_SECRET_BYTES = 65_536

// An escape such as \n or %20 ends in a letter or a digit, and yet a word starts after it.
const WORD_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-Fa-f]{2}))`

const MATCHERS = SHAPES.map(({ kind, prefix, rest, anywhere }) => ({
  kind,
  pattern: new RegExp((anywhere ? '' : WORD_START) + prefix + rest, 'y'),
}))

const PLACEHOLDER = /example|placeholder|redacted|your[_-]|x{8}|(.)\1{15}/i
const GITHUB_DOCS_SAMPLE = /^gh._16C7e42F292c6912E7710c838347Ae178B4a/
// Twenty residues of a protein can spell the start of an AWS key.
const PEPTIDE = /^[ACDEFGHIKLMNPQRSTVWY]+$/

function isLookAlike(token: string): boolean {
  if (token.startsWith('-')) return /example|x{16}/i.test(token)
  return PLACEHOLDER.test(token) || GITHUB_DOCS_SAMPLE.test(token) || PEPTIDE.test(token)
}

function secretAt(text: string, start: number): Secret | undefined {
  for (const { kind, pattern } of MATCHERS) {
    pattern.lastIndex = start
    const token = pattern.exec(text)?.[0]
    if (token && !isLookAlike(token)) return { kind, start, end: start + token.trimEnd().length }
  }
  return undefined
}

function plainSecrets(text: string): Secret[] {
  const secrets: Secret[] = []
  ANY_PREFIX.lastIndex = 0
  for (let hit = ANY_PREFIX.exec(text); hit; hit = ANY_PREFIX.exec(text)) {
    const secret = secretAt(text, hit.index)
    if (secret) secrets.push(secret)
    ANY_PREFIX.lastIndex = secret?.end ?? hit.index + 1
  }
  return secrets
}

/** ASCII as UTF-16 and UTF-32 store it, in both byte orders: each character has zero bytes beside it. */
const WIDE_RUNS = [
  { width: 2, pattern: /(?:[\t\n\r -~]\0){20,}/g },
  { width: 2, pattern: /(?:\0[\t\n\r -~]){20,}/g },
  { width: 4, pattern: /(?:[\t\n\r -~]\0\0\0){20,}/g },
  { width: 4, pattern: /(?:\0\0\0[\t\n\r -~]){20,}/g },
]

/** What `find` finds in the text, and in any stretch of it that is UTF-16 or UTF-32 read one byte at a time. */
function inAnyWidth<Found extends Span>(text: string, find: (text: string) => Found[]): Found[] {
  const found = find(text)
  if (!text.includes('\0')) return found
  for (const { width, pattern } of WIDE_RUNS) {
    for (const { 0: run, index } of text.matchAll(pattern)) {
      for (const span of find(run.replaceAll('\0', '')))
        found.push({ ...span, start: index + span.start * width, end: index + span.end * width })
    }
  }
  // Both byte orders find the same secret, a few bytes apart.
  const merged: Found[] = []
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
    else merged.push(span)
  }
  return merged
}

/**
 * Private keys and well-known kinds of API token, but not the samples that documentation shows.
 * The spans are in order and do not overlap. It takes linear time.
 */
export const findSecrets = (text: string): Secret[] => inAnyWidth(text, plainSecrets)

// A token that became a name has lost its capitals and underscores, and maybe its end.
const anyJoiner = ({ prefix }: TokenShape): string => prefix.replace(/[_-]/g, '[_-]')
const ALTERED_TOKEN = new RegExp(`(${TOKENS.map(anyJoiner).join('|')})[\\w-]{16,300}`, 'gi')
/** A text without one of these has nothing to mask. A zero byte may belong to a secret in wide characters. */
const ANY_TOKEN_START = new RegExp(`${SHAPES.map(anyJoiner).join('|')}|\\0`, 'i')

/** Whether a text has an unbroken stretch of letters and digits that is too long, or too mixed, to be a word. */
export const looksRandom = (text: string): boolean =>
  (text.match(/[a-z\d]{12,}/gi) ?? []).some((run) => run.length >= 24 || (run.match(/\d[a-z]/gi)?.length ?? 0) >= 2)

function alteredTokens(text: string): Span[] {
  const spans: Span[] = []
  ALTERED_TOKEN.lastIndex = 0
  for (let hit = ALTERED_TOKEN.exec(text); hit; hit = ALTERED_TOKEN.exec(text)) {
    const { 0: token, 1: prefix = '', index } = hit
    // "sk-" also ends "task-", and a prefix without a joiner is four letters that any sequence may hold.
    const startsWord = !/[a-z\d]/i.test(text[index - 1] ?? '')
    const isMarked = /[_-]/.test(prefix) ? startsWord || prefix.length > 3 : startsWord && /\d/.test(token)
    if (isMarked && looksRandom(token) && !isLookAlike(token)) spans.push({ start: index, end: index + token.length })
    else ALTERED_TOKEN.lastIndex = index + prefix.length
  }
  return spans
}

/** What is never shown: the secrets, and whatever may be one that was changed. A star too many costs little. */
export const spansToMask = (text: string): Span[] => [...findSecrets(text), ...inAnyWidth(text, alteredTokens)]

/** Keeps lengths and line ends, so that every position in the text still holds. */
export function maskSpans(text: string, spans: readonly Span[]): string {
  let masked = ''
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(start, masked.length)
    masked += text.slice(masked.length, from) + text.slice(from, Math.max(from, end)).replace(/[^\r\n]/g, '*')
  }
  return masked + text.slice(masked.length)
}

/** Call this before a text is cut or changed: a part of a secret cannot be recognised. */
export const maskSecrets = (text: string): string =>
  ANY_TOKEN_START.test(text) ? maskSpans(text, spansToMask(text)) : text
