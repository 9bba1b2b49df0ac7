// Which backslashes of a broken text are JSON's escapes, and which were meant as they stand.

export const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g

/**
 * Nobody means a backspace or a form feed. Tabs and line breaks are meant, unless they spell a command of LaTeX.
 * It also matches a backslash that is written twice, so as to pass over it.
 */
export const UNMEANT_ESCAPE =
  /\\\\|\\(?:[bf]|r(?=[a-z])|t(?=(?:heta|imes|au|ilde|ext(?:bf|it|rm)?)(?!\p{L}))|(?<=[a-z,] \\|[$({=]\\)n(?=(?:u|abla|eq|e(?= )|otin)(?![\p{L}\d])))/gu

const PATH_START = String.raw`\b[A-Za-z]:|(?<![^\s"'(=])\.{1,2}|%\w{1,40}%|(?<=\w)(?=\\[A-Z])`
/** A folder's name ends in no full stop, and `\n` before a capital or a mark starts a line. */
const SEGMENT = String.raw`(?!n[^a-z\d])[\p{L}\d_-]+(?:[ .][\p{L}\d_-]+){0,2}`
const PATH = String.raw`(?:${PATH_START})(?:\\{1,2}${SEGMENT})+`
/** As `\beta` and `\nu`. A `\n` that follows a word or a sentence is a line break, even before a small letter. */
const COMMAND = String.raw`\\(?:[bf]|[rt](?=[a-z])|n(?=(?:u|abla|eq)(?![a-z]))|(?<=[ $({=]\\)n(?=[a-z]))`
const BACKSLASHES = new RegExp(String.raw`(${PATH}|${COMMAND})|${ESCAPE.source}|\\'?`, 'gu')
const WHOLE_PATH = /^(?:[A-Za-z]:|\.{1,2})\\(?!.*\w[.!?]\\n)/

/** As `\\server\share\file`, typed as Explorer shows it. Its first two backslashes are not one that is written twice. */
const SHARE_PATH = new RegExp(String.raw`(?<![^\s"'(=])\\\\[\w.-]+(?:\\${SEGMENT}){2,}`, 'gu')

/** Writes each backslash of such a path twice. Every other mend then leaves those alone. */
export const withSharesEscaped = (text: string): string =>
  text.replace(SHARE_PATH, (path) => path.replaceAll('\\', '\\\\'))

const hasStrayBackslash = (body: string): boolean => /\\(?!')/.test(body.replace(ESCAPE, ''))
const doubled = (typed: string): string => typed.replace(/\\\\?/g, '\\\\')

/** Only someone who writes JSON puts a backslash before every quote, and before nothing that JSON refuses. */
const isEscapedByHand = (body: string): boolean => body.includes('\\"') && !/["\\]/.test(body.replace(ESCAPE, ''))

/** `body` with no backslash left but those of JSON's escapes. */
export function withBackslashesEscaped(body: string): string {
  if (isEscapedByHand(body)) return body
  // Whoever left the line breaks raw escaped nothing else either.
  if (/[\r\n]/.test(body)) return body.replaceAll('\\', '\\\\')
  if (WHOLE_PATH.test(body)) return doubled(body)
  const isTyped = hasStrayBackslash(body) || !body.includes('\\\\')
  return withSharesEscaped(body).replace(BACKSLASHES, (match, literal: unknown) => {
    if (match === "\\'") return "'"
    return match === '\\' || (literal && isTyped) ? doubled(match) : match
  })
}
