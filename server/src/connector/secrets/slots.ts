// The places in a command or an address where a value stands, and what has to go when that value is taken out.
import type { Span } from '../../core/diagnostic'
import { matchAt } from '../../core/match-at'
import { BREAK, type CommandText, FLAG_MARK } from '../command-text'
import { argumentsOfLogins } from './login-programs'

export interface Slot {
  form: 'flag' | 'user' | 'variable' | 'setting' | 'header' | 'login' | 'query' | 'path' | 'bearer' | 'word'
  /** What the value is called there: the flag, the key, or the segment of a path before it. */
  name: string
  value: Span
  /** The value with the name and the punctuation that mean nothing without it. */
  cut: Span
  /** It follows its flag as a separate word, so it may as well be an argument of its own. */
  isApart?: boolean
  /** Its program takes a password there, whatever the flag is called. */
  isPassword?: boolean
}

// Repeats end at the length of the longest argument, so that a long text is read in linear time.
const SHELL_WORD =
  /(?:"(?:\\.|[^"\\\0]){0,2048}"|'[^'\0]{0,2048}'|\$\([^)\0]{0,200}\)|<[\w -]{1,60}>|\\.|[^\s\0;&|"',]|,(?!\w{1,40}=)){0,2048}/y
const SPACES = / */y
/** A private key is one value from its BEGIN line to its END line, although it holds spaces and starts like a flag. */
export const KEY_BLOCK =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?!-----)[^\0]){0,14000}-----END [A-Z ]{1,40}-----(?:\r?\n|(?:\\r)?\\n)?/y

const spanOf = (match: RegExpExecArray, group: number): Span => {
  const [start = 0, end = 0] = match.indices?.[group] ?? []
  return { start, end }
}

/** Whether a word holds several, as a script or a whole command line does. */
const isLine = (command: CommandText, offset: number): boolean => {
  const { shell, index, text } = command.wordAt(offset)
  return shell === 'posix' || ((shell !== undefined || index === 0) && /\s/.test(text.slice(0, 2048)))
}

/** Reads the value that begins at `start`, whose name is at `lead`. If it is quoted, `end` is after the quote. */
function valueOf(
  command: CommandText,
  lead: number,
  start: number,
  mayHoldSpaces: boolean,
): [value: Span, end: number] {
  const keyEnd = start + command.read(KEY_BLOCK, start).length
  if (keyEnd > start) return [{ start, end: keyEnd }, keyEnd]
  const word = command.wordAt(start)
  const rest = command.slice({ start, end: Math.min(word.end, start + 2048) })
  const quote = command.quoteAt(lead)
  const isWholeWord = (start === word.start || lead === word.start) && !isLine(command, start)
  let length = command.read(SHELL_WORD, start).length
  if (isWholeWord && (start === word.start || !/\s/.test(rest) || (mayHoldSpaces && !/\s-/.test(rest))))
    length = rest.length
  else if (quote && rest.includes(quote)) {
    const inside = rest.slice(0, rest.indexOf(quote))
    length = command.text[lead - 1] === quote && mayHoldSpaces ? inside.length : inside.search(/\s|$/)
  }
  const margin = /^(["'])[^]*\1$/.test(rest.slice(0, length)) ? 1 : 0
  return [{ start: start + margin, end: start + length - margin }, start + length]
}

/** With the spaces after it, or else those before it, so that the words around it stay one space apart. */
export function withSpaces(command: CommandText, { start, end }: Span): Span {
  const after = command.read(SPACES, end).length
  return after > 0 ? { start, end: end + after } : { start: start - command.readBefore(/ *$/, start).length, end }
}

const FLAG = new RegExp(
  String.raw`(?<![^\s\x00"'])(${FLAG_MARK}[A-Za-z][\w.-]{0,100}|\/[A-Za-z]{1,20}(?=:))([=:]| +|\x00)(?!--(?!---BEGIN )|-[A-Za-z](?![^\s\x00]))`,
  'g',
)

function* flags(command: CommandText): Generator<Slot> {
  for (const { 0: lead, 1: name = '', 2: separator = '', index } of command.text.matchAll(FLAG)) {
    const isApart = !/[=:]/.test(separator)
    const [value, end] = valueOf(command, index, index + lead.length, !isApart)
    const isLogin = /^(-u|--user)$/i.test(name) && /^[^:]+:(?!\/\/|[\\/]|\d+$)./.test(command.slice(value))
    yield { form: isLogin ? 'user' : 'flag', name, value, cut: withSpaces(command, { start: index, end }), isApart }
  }
}

/** `-pPASSWORD` and `-uNAME:PASSWORD`, but not `-port` with its value, or `-p8080:80`. */
const JOINED_FLAG =
  /(?<![^\s\0])(?:-p(?![\d:.]+(?![^\s\0/])|[a-z-]+=)|-[uU](?=[^\s\0:=-]+:(?!\/\/|\d+(?![^\s\0]))))(?=[^\s\0=])/g

function* joinedFlags(command: CommandText): Generator<Slot> {
  for (const { 0: name, index } of command.text.matchAll(JOINED_FLAG)) {
    const [value, end] = valueOf(command, index, index + name.length, true)
    yield { form: name === '-p' ? 'flag' : 'user', name, value, cut: withSpaces(command, { start: index, end }) }
  }
}

const ASSIGNMENT =
  /(?<=^|[\s\0;"',]|[\s\0]\(|&&|-[\w-]{1,40}=|\$[Ee](?:nv|NV):|(?<![^\s\0])-e)([A-Za-z_][\w.]{0,100})( ?= ?(?=['"])| = (?=[^\s\0])|=)/g
/** After these, a name with no value passes the variable on. */
const PASSES_ON = /(?<![^\s\0;&])(?:-e[\s\0]*|--env[=\s\0]+|export +)["']?$/
const STATEMENT_START = /(?:(?<![^\s\0;&])set[ \0]+"?|\$env:|"(?=$))$/i
const STATEMENT_END = /[ \0]*(?:&&?|;) */y
const NEXT_SETTING = /[^;\0]{0,256}?(?:;(?: ?[\w ]{1,40}=|\0|$)|,\w{1,40}=)/y

function* assignments(command: CommandText): Generator<Slot> {
  for (const { 0: lead, 1: name = '', index } of command.text.matchAll(ASSIGNMENT)) {
    const start = index + lead.length
    const isPassedOn = command.readBefore(PASSES_ON, index) !== ''
    const isAmongSettings = command.readBefore(/(; ?|,)$/, index) !== '' || command.read(NEXT_SETTING, start) !== ''
    if (!isPassedOn && isAmongSettings && (!isLine(command, index) || command.quoteAt(index))) {
      yield connectionSetting(command, name, index, start)
      continue
    }
    const [value, end] = valueOf(command, index, start, isPassedOn || command.quoteAt(index) !== '')
    const form = isPassedOn || /^[A-Z_][A-Z\d_]*$/.test(name) ? 'variable' : 'setting'
    yield { form, name, value, cut: isPassedOn ? { start: index + name.length, end } : statement(command, index, end) }
  }
}

const SETTING_VALUE =
  /(?:"[^"\0]{0,512}"|'[^'\0]{0,512}'|\{[^\0]{0,512}?\})(?=;|\0|$)|(?:(?!,\w{1,40}=)[^;\0]){0,2048}/y

/** `Password=…;` in a connection string. */
function connectionSetting(command: CommandText, name: string, lead: number, start: number): Slot {
  const quote = command.quoteAt(lead)
  const rest = command.read(SETTING_VALUE, start)
  const end = start + (quote && rest.includes(quote) ? rest.indexOf(quote) : rest.length)
  const after = command.read(/; ?|,/y, end).length
  const before = after > 0 ? 0 : command.readBefore(/(; ?|,)$/, lead).length
  return { form: 'setting', name, value: { start, end }, cut: { start: lead - before, end: end + after } }
}

/** `NAME=value` before a program, or a whole statement such as `set NAME=value &&`. */
function statement(command: CommandText, lead: number, valueEnd: number): Span {
  const opening = command.readBefore(STATEMENT_START, lead)
  const isQuoted = opening.endsWith('"')
  if (isQuoted && command.text[valueEnd] !== '"') return withSpaces(command, { start: lead, end: valueEnd })
  const [start, end] = [lead - opening.length, valueEnd + (isQuoted ? 1 : 0)]
  // After a program it is that program's argument, and the operator that follows is not its own.
  const isStatement = opening.length > 1 || command.readBefore(/[^\s\0;&] +$/, start) === ''
  const closing = isStatement ? command.read(STATEMENT_END, end) : ''
  return closing ? { start, end: end + closing.length } : withSpaces(command, { start, end })
}

/** A member of JSON, also of JSON that was quoted once more or written as JavaScript. */
const MEMBER =
  /(?<=[{,]\s{0,40})(\\{0,3}["']|)([\w.-]{1,100})\1\s{0,8}:\s{0,8}(?:(\\{0,3}["'])((?:\\.|[^\\\0]){0,4096}?)\3|(\d{4,40}))/dg

function* members(command: CommandText): Generator<Slot> {
  for (const match of command.text.matchAll(MEMBER)) {
    const { start, end } = spanOf(match, 0)
    const after = command.read(/\s*,\s*/y, end).length
    const before = after > 0 ? 0 : command.readBefore(/,\s*$/, start).length
    const value = spanOf(match, match[5] ? 5 : 4)
    yield { form: 'setting', name: match[2] ?? '', value, cut: { start: start - before, end: end + after } }
  }
}

const HEADER =
  /(?<![^\s\0"'])((?:--[Hh](?:eaders?|EADERS?)[=\s\0]+|-H[=\s\0]*)(["']?))?([A-Za-z][\w-]{0,100}):(?!\/\/)/g
const SCHEME = /(?:Bearer|Basic|Token)[ \0]+/iy

function* headers(command: CommandText): Generator<Slot> {
  for (const { 0: lead, 1: flag, 2: quote = '', 3: name = '', index } of command.text.matchAll(HEADER)) {
    const nameStart = index + lead.length - name.length - 1
    let start = index + lead.length + command.read(flag ? /[ \0]*/y : SPACES, index + lead.length).length
    start += command.read(SCHEME, start).length
    const [value, end] = valueOf(command, flag && !quote ? index : nameStart, start, true)
    const cut = withSpaces(command, { start: index, end: end + (quote && command.text[end] === quote ? 1 : 0) })
    if (value.end > value.start) yield { form: 'header', name, value, cut }
  }
}

/** `--headers NAME VALUE` and `-e NAME VALUE`, as mcp-proxy takes them. After Docker's `-e NAME` comes the image. */
const PAIR = /(?<![^\s\0])(-H|--headers?|-e|--env)[ \0]+([A-Za-z_][\w-]{0,100})[ \0]+(?!-)/g

function* pairs(command: CommandText): Generator<Slot> {
  const proxy = command.text.search(/mcp[-_]proxy/)
  for (const { 0: lead, 1: flag = '', 2: name = '', index } of command.text.matchAll(PAIR)) {
    const isHeader = /^-+h/i.test(flag)
    if (!isHeader && (proxy < 0 || proxy > index)) continue
    const [{ start, end: valueEnd }, end] = valueOf(command, index, index + lead.length, true)
    const value = { start: Math.min(start + command.read(SCHEME, start).length, valueEnd), end: valueEnd }
    yield { form: isHeader ? 'header' : 'setting', name, value, cut: withSpaces(command, { start: index, end }) }
  }
}

function* bearers(command: CommandText): Generator<Slot> {
  for (const match of command.text.matchAll(/(?<![^\s\0"'=])Bearer +([^\s\0"'\\]+)/dgi)) {
    yield { form: 'bearer', name: 'bearer token', value: spanOf(match, 1), cut: withSpaces(command, spanOf(match, 0)) }
  }
}

const USER = String.raw`[^\s\0/":@]{0,256}`
const SCHEME_OF_URL = String.raw`(?<scheme>[a-z][a-z\d+]{0,30}):\/\/`
const NO_PORT = String.raw`(?!\d+[/?\s\0])`

// People type a password as it is, even with an "@", a "/" or a "#" that no URL parser would read.
const LOGINS = [
  String.raw`(?<![a-z\d+])(?!(?:git\+)?http)${SCHEME_OF_URL}(?<login>${USER}:${NO_PORT}(?<password>[^\s\0"?]{1,256}))@`,
  String.raw`${SCHEME_OF_URL}(?<login>${USER}:(?<password>[^\s\0/?#"]{1,2048}|${NO_PORT}[^\0"\r\n@]{1,256}))@`,
  // With no password, the user's name may itself be a token.
  String.raw`${SCHEME_OF_URL}(?<login>[^\s\0/?#":]{1,2048}):?@`,
  // As the MySQL driver of Go, and Oracle, write a login.
  String.raw`(?<![^\s\0="'])(?<login>\w{1,64}:(?<password>[^\s\0]{1,256}))@(?=tcp\()`,
  String.raw`(?<![^\s\0="'])(?<login>\w{1,64}\/(?<password>[^\s\0/@]{1,256}))@(?=(?:\/\/)?[\w.-]{1,256}:\d{4}\b)`,
  // Oracle's JDBC address keeps its "@" when it has no login.
  String.raw`(?<=jdbc:oracle:\w{3,4}:)(?<login>[\w$#]{1,64}\/(?<password>[^\s\0]{1,256}))(?=@)`,
].map((pattern) => new RegExp(pattern, 'dgi'))

function* logins(command: CommandText): Generator<Slot> {
  for (const match of LOGINS.flatMap((pattern) => [...command.text.matchAll(pattern)])) {
    const { login, password } = match.indices?.groups ?? {}
    const [start, end] = password ?? login ?? [0, 0]
    const name = password ? `${match.groups?.scheme ?? 'database'} password` : 'user'
    yield { form: 'login', name, value: { start, end }, cut: { start: login?.[0] ?? start, end: spanOf(match, 0).end } }
  }
}

const ALIAS_LOGIN = /["']?(\w{1,64}\/([^\s\0/@]{1,256})@)(?=\w)/dy
const NAMES_CONNECTION = /(?<![a-z])(?:dsn|conn(?:ect(?:ion)?)?[-_]?str(?:ing)?)[= \0]/gi

function* aliasLogin(command: CommandText, offset: number): Generator<Slot> {
  const match = matchAt(ALIAS_LOGIN, command.text, offset)
  if (match && match[2]?.toLowerCase() !== 'password')
    yield { form: 'login', name: 'database password', value: spanOf(match, 2), cut: spanOf(match, 1) }
}

function* passwordsInContext(command: CommandText): Generator<Slot> {
  for (const { 0: name, index } of command.text.matchAll(NAMES_CONNECTION))
    yield* aliasLogin(command, index + name.length)
  for (const { place, ...span } of argumentsOfLogins(command)) {
    const isLogin = place === 'login'
    // sqlcmd also takes its password with no space after the flag.
    const gap = place === '-P' ? String.raw`[ \0]*(?![-\s\0]|$)` : String.raw`[ \0]+(?!-)`
    const lead = new RegExp(isLogin ? String.raw`(?<=[\s\0=])` : String.raw`(?<=[\s\0])${place}${gap}`, 'g')
    for (const { 0: flag, index } of command.slice(span).matchAll(lead)) {
      const start = span.start + index
      if (isLogin) yield* aliasLogin(command, start)
      else {
        const [value, end] = valueOf(command, start, start + flag.length, false)
        yield { form: 'flag', name: place, value, cut: withSpaces(command, { start, end }), isPassword: true }
      }
    }
  }
}

const QUERY_PAIR = /(?<=[?#]|[^&\s]&)([\w.%[\]-]{1,100})=((?:<[\w -]{1,60}>|\{[^}\0]{0,600}\}+|[^&#}\s\0"'\\])*)/dg

function* queries(command: CommandText): Generator<Slot> {
  for (const match of command.text.matchAll(QUERY_PAIR)) {
    const { start, end } = spanOf(match, 0)
    const hasNext = command.read(/&(?!&)/y, end) !== ''
    const cut = hasNext ? { start, end: end + 1 } : { start: start - 1, end }
    const [name = ''] = new URLSearchParams(match[1]).keys()
    yield { form: 'query', name, value: spanOf(match, 2), cut }
  }
}

function* pathSegments(command: CommandText): Generator<Slot> {
  for (const match of command.text.matchAll(/(?<![\w+])https?:\/\/[^\s\0/"']{1,2048}\/([^\s\0?#"'\\]*)/dgi)) {
    let { start } = spanOf(match, 1)
    let name = ''
    for (const segment of (match[1] ?? '').split('/')) {
      const value = { start, end: start + segment.length }
      yield { form: 'path', name, value, cut: value }
      start = value.end + 1
      name = segment
    }
  }
}

function* longWords(command: CommandText): Generator<Slot> {
  for (const match of command.text.matchAll(/(?<![^\s\0"'])\w[\w.+/-]{19,}={0,2}(?![^\s\0"'])/dg)) {
    const value = spanOf(match, 0)
    const name = command
      .readBefore(/(?<![^\s\0])-[\w-]+[\s\0]["']?$/, value.start)
      .replace(/["']$/, '')
      .replaceAll(BREAK, '')
      .trim()
    yield { form: 'word', name, value, cut: withSpaces(command, value) }
  }
}

const READERS = [
  logins,
  passwordsInContext,
  queries,
  pathSegments,
  flags,
  joinedFlags,
  assignments,
  members,
  headers,
  pairs,
  bearers,
  longWords,
]

export const slotsIn = (command: CommandText): Slot[] => READERS.flatMap((read) => [...read(command)])
