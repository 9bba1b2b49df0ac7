import { createColors } from 'picocolors'
import { causeOf, codeOf } from '../core/errors'
import { maskSecrets } from '../core/secrets'
import { relativePath, toEnginePath } from '../files/paths'

const { NO_COLOR, FORCE_COLOR, TERM } = process.env

export const colors = createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : !!process.stdout.isTTY && TERM !== 'dumb'),
)

/** An engine path as the user sees it: from the working folder, with `/`. */
export const showPath = (path: string): string => maskSecrets(relativePath(toEnginePath('.'), path)) || '.'

// eslint-disable-next-line no-control-regex -- these could move the cursor or reorder the text
const UNPRINTABLE = /[\0-\x1F\x7F-\x9F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g

/** Text from a package, made safe for a terminal. It keeps its length, so that an underline still fits. */
export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => (character === '\t' ? ' ' : '\uFFFD'))

// All output leaves through the three functions below, and each masks the secrets that are still whole.

/** Results go to standard output. */
export function print(...lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${maskSecrets(lines.join('\n'))}\n`)
}

/** Notes and progress go to standard error. */
export function note(text: string): void {
  process.stderr.write(`${maskSecrets(text).split('\n').map(printable).join('\n')}\n`)
}

export function printJson(value: object): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  const text = JSON.stringify(value, (_, part: unknown) => (typeof part === 'string' ? maskSecrets(part) : part), 2)
  process.stdout.write(`${text.replace(/[\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g, escape)}\n`)
}

export const JSON_VERSION = 1

/** With `--format json`, even a refusal prints its one object. */
export function reportFailure(error: string, asJson: boolean): void {
  if (asJson) printJson({ version: JSON_VERSION, packages: [], diagnostics: [], error })
  else note(`skillwright: ${error}`)
}

/** Results that cannot be written fail the command. Notes that cannot be written change nothing. */
export function watchOutput(): void {
  let isOutputLost = false
  process.stderr.on('error', () => undefined)
  process.stdout.on('error', (error) => {
    // A reader such as `head` may close the pipe early, which is no fault.
    if (codeOf(error) === 'EPIPE' || isOutputLost) return
    isOutputLost = true
    note(`skillwright: The result cannot be written: ${causeOf(error)}.`)
    process.once('exit', () => (process.exitCode ||= 1))
  })
}
