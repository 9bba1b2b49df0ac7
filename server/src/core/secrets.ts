import type { Span } from './diagnostic'

export interface Secret extends Span {
  /** With its article: "a GitHub token". */
  kind: string
}

const LINE_BREAK = String.raw`(?:\s|\\[rn]){1,80}`
const KEY_HEADERS = String.raw`(?:[\w-]{1,20}: [^\r\n\\]{1,80}${LINE_BREAK}){0,3}`
const KEY_BODY = String.raw`[A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=\s]|\\[rn]){0,13000}`

// Every repeat has a bound, so that a scan is linear and a secret fits in the overlap between two chunks.
const KINDS: [kind: string, prefix: string, rest: string][] = [
  ['a private key', '-----BEGIN ', `[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----${LINE_BREAK}${KEY_HEADERS}${KEY_BODY}`],
  ['an AWS access key', 'A[KS]IA', String.raw`[A-Z0-9]{16}\b`],
  ['a GitHub token', 'gh[pousr]_', '[A-Za-z0-9]{36,255}'],
  ['a GitHub token', 'github_pat_', String.raw`\w{60,255}`],
  ['a GitLab token', 'glpat-', String.raw`[\w-]{20,255}`],
  ['an Anthropic API key', 'sk-ant-', String.raw`[a-z]{3,8}\d\d-[\w-]{32,255}`],
  ['an OpenAI API key', 'sk-', String.raw`(?:(?:proj|svcacct|admin)-[\w-]{40,255}|[A-Za-z0-9]{48}\b)`],
  ['a Stripe key', '[sr]k_live_', '[A-Za-z0-9]{24,255}'],
  ['a Slack token', 'xox[abeprs]-', String.raw`\d{6,20}-[A-Za-z0-9-]{16,255}`],
  ['a Google API key', 'AIza', String.raw`[\w-]{35}(?![\w-])`],
  ['a Hugging Face token', 'hf_', String.raw`[A-Za-z0-9]{34}\b`],
  ['an npm token', 'npm_', String.raw`[A-Za-z0-9]{36}\b`],
  ['a PyPI token', 'pypi-AgE', String.raw`[\w-]{50,1000}`],
]

/** No secret is longer. */
export const MAX_SECRET_LENGTH = 32_768

// Looking for the prefixes alone is several times faster than for whole tokens.
const ANY_PREFIX = new RegExp(KINDS.map(([, prefix]) => prefix).join('|'), 'g')
const MATCHERS = KINDS.map(([kind, prefix, rest]) => ({ kind, pattern: new RegExp(prefix + rest, 'y') }))

const PLACEHOLDER = /example|placeholder|redacted|your[_-]|x{8}|(.)\1{15}/i
const GITHUB_DOCS_SAMPLE = /^gh._16C7e42F292c6912E7710c838347Ae178B4a/
// Twenty residues of a protein can spell the start of an AWS key.
const PEPTIDE = /^[ACDEFGHIKLMNPQRSTVWY]+$/

function isLookAlike(token: string): boolean {
  if (token.startsWith('-')) return /example|x{16}/i.test(token)
  return PLACEHOLDER.test(token) || GITHUB_DOCS_SAMPLE.test(token) || PEPTIDE.test(token)
}

function secretAt(text: string, start: number): Secret | undefined {
  if (text[start] !== '-' && /[A-Za-z0-9]/.test(text[start - 1] ?? '')) return undefined
  for (const { kind, pattern } of MATCHERS) {
    pattern.lastIndex = start
    const token = pattern.exec(text)?.[0]
    if (token && !isLookAlike(token)) return { kind, start, end: start + token.trimEnd().length }
  }
  return undefined
}

const LONG_TEXT = 1000

/** Private keys and well-known kinds of API token, but not the samples that documentation shows. */
export function findSecrets(text: string): Secret[] {
  const secrets: Secret[] = []
  if (text.length > LONG_TEXT && !mayHoldSecret(Buffer.from(text, 'latin1'))) return secrets
  ANY_PREFIX.lastIndex = 0
  for (let hit = ANY_PREFIX.exec(text); hit; hit = ANY_PREFIX.exec(text)) {
    const secret = secretAt(text, hit.index)
    if (!secret) continue
    secrets.push(secret)
    ANY_PREFIX.lastIndex = secret.end
  }
  return secrets
}

/** Every token starts with at least this many letters, digits, hyphens and underscores in a row. */
const SHORTEST_TOKEN = 20
const IS_TOKEN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w-]/.test(String.fromCharCode(byte))))
const KEY_MARK = Buffer.from('PRIVATE KEY')

/** False only where `findSecrets` would find nothing. It steps over ordinary words, and so reads few of the bytes. */
export function mayHoldSecret(bytes: Buffer): boolean {
  for (let end = SHORTEST_TOKEN; end <= bytes.length;) {
    let start = end
    while (end - start < SHORTEST_TOKEN && IS_TOKEN_BYTE[bytes[start - 1] ?? 0]) start--
    if (end - start === SHORTEST_TOKEN) {
      while (end < bytes.length && IS_TOKEN_BYTE[bytes[end] ?? 0]) end++
      if (bytes.toString('latin1', start, end).search(ANY_PREFIX) >= 0) return true
      start = end
    }
    end = start + SHORTEST_TOKEN
  }
  return bytes.includes(KEY_MARK)
}

/** Keeps lengths and line ends, so that every position in the text still holds. */
export function maskSpans(text: string, spans: readonly Span[]): string {
  let masked = ''
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(start, masked.length)
    masked += text.slice(masked.length, from) + text.slice(from, Math.max(from, end)).replace(/[^\r\n]/g, '*')
  }
  return masked + text.slice(masked.length)
}

export const maskSecrets = (text: string): string => maskSpans(text, findSecrets(text))
