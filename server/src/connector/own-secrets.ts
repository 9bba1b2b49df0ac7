import type { Span } from '../core/diagnostic'
import { findSecrets, maskSpans } from '../core/secrets'
import { isCredentialFlag, isCredentialHeader, isCredentialQueryKey } from './credential-names'
import { type LooseToken, looseTokens } from './loose-tokens'

// Masking errs on the side of hiding: a star too many costs little, and this reads text that is not yet JSON.

const SECRET_BLOCK = /^(env|env_?vars|environment|(http_?)?headers?|(required_?)?secrets|credentials|auth)$/i
const LOGIN = /:(?:\\?\/){2}([^\s/"]{1,2048}|[^\s/":@]{1,256}:(?!\d+[\\/])[^"\r\n@]{1,256})@/dg
const QUERY_PAIR = /(?:[?&;#]|\\u0026)([\w.%-]{1,64})=([^&"\s]+)/dg
const JWT = /(?<![\w-])(eyJ[\w-]+\.[\w-]+\.[\w-]*)/dg
/** A name, and what parts it from its value. */
const LEAD_IN = /(?<![\w-])([\w-]+)(?:\\?["'])?(\s{0,8}[=:]\s*|\s+)/g

function isSecretName(name: string): boolean {
  // The address of an authorization server is public.
  if (/server_?url$/i.test(name)) return false
  const words = name.replace(/([a-z])([A-Z])/g, '$1-$2')
  return isCredentialHeader(words) || /(key|pass|pwd|password|token|secret)$/i.test(name)
}

const announcesSecret = (word: string): boolean =>
  /^(-u|bearer|basic)$/i.test(word) ||
  isCredentialFlag(word) ||
  (/^-[\w-]+$|^[\w-]+:$/.test(word) && isSecretName(word.replace(':', '')))

/** The credentials in a template or a client's file, even one that is broken or all on one line. */
export function findOwnSecrets(text: string): Span[] {
  // UTF-16 that was read as UTF-8 matches no pattern, yet a person can read it.
  if (text.slice(0, 8).includes('\0')) return [{ start: 0, end: text.length }]
  const groupOf = (match: RegExpExecArray): Span => {
    const [start = 0, end = 0] = match.indices?.at(-1) ?? []
    return { start, end }
  }
  const isSecretKey = (key = ''): boolean => isCredentialQueryKey(key.replace(/%../g, '')) || isSecretName(key)
  return [
    ...[...text.matchAll(LOGIN), ...text.matchAll(JWT)].map(groupOf),
    ...[...text.matchAll(QUERY_PAIR)].filter((match) => isSecretKey(match[1])).map(groupOf),
    ...secretValues([...looseTokens(text)]),
  ]
}

/** A string from a template, such as an argument or a URL, fit to be shown. */
export function maskCredentials(text: string): string {
  const spans = findOwnSecrets(`"${text.replace(/["\r\n]/g, ' ')}"`)
  return maskSpans(text, [...findSecrets(text), ...spans.map(({ start, end }) => ({ start: start - 1, end: end - 1 }))])
}

interface Container {
  isList: boolean
  isSecret: boolean
}

function* secretValues(tokens: LooseToken[]): Generator<Span> {
  const open: Container[] = []
  let key = ''
  let isAnnounced = false
  for (const [index, token] of tokens.entries()) {
    const { kind, text } = token
    const container = open.at(-1)
    const isBlock = SECRET_BLOCK.test(key) || container?.isSecret === true
    if (kind === '{' || kind === '[') open.push({ isList: kind === '[', isSecret: isBlock })
    else if (kind === '}' || kind === ']') open.pop()
    if (kind !== 'word') {
      if (kind !== ':') key = ''
      continue
    }
    const word = text.replace(/^[\s,]+/, '').replace(/(?<![\s,])[\s,]+$/, '')
    if (word === '') continue
    const isKey = tokens[index + 1]?.kind === ':' && !container?.isList
    // A key straight after a key: the block's opening brace is missing.
    if (isKey && SECRET_BLOCK.test(key)) open.push({ isList: false, isSecret: true })
    const isValue = !isKey && !/^(true|false|null)$/.test(word)
    const isHidden = (isAnnounced && !word.startsWith('--')) || isSecretName(key) || (isBlock && !container?.isList)
    if (isValue && isHidden) yield token
    else yield* secretTail(token, isBlock && !isKey)
    isAnnounced = announcesSecret(word)
    key = isKey ? word : ''
  }
}

/** All that follows a credential's name within one string. In a list of secrets, any name is one. */
function* secretTail({ text, start, end }: LooseToken, isSecretList: boolean): Generator<Span> {
  const joinedLogin = /(?<!\S)-u(?=[^\s:]*:)/i.exec(text)
  if (joinedLogin) yield { start: start + joinedLogin.index + 2, end }
  for (const { 0: whole, 1: name = '', 2: separator = '', index } of text.matchAll(LEAD_IN)) {
    const isAssigned = separator.trim() !== ''
    const isVariable = separator === '=' && /^[A-Z][A-Z0-9_]*$/.test(name)
    const isNamed = isAssigned && !/[?&]/.test(text[index - 1] ?? '') && isSecretName(name.replace(/^-H/, ''))
    if (isSecretList || isVariable || isNamed || announcesSecret(name)) {
      yield { start: start + index + whole.length, end }
      return
    }
  }
}
