import { CommandText } from '../connector/command-text'
import { secretsIn } from '../connector/secrets/find'
import type { Span } from '../core/diagnostic'
import { maskSecrets, maskSpans } from '../core/secrets'
import type { SourceText } from '../core/source-text'
import { sha256 } from '../files/digest'
import type { TreeFile } from '../files/tree-file'
import { spellOut } from '../syntax/invisible'
import type { Signal, SignalKind } from './inspection-types'

const MESSAGES: Record<SignalKind, string> = {
  'pipe-to-shell': 'Something is downloaded and run in one step.',
  privilege: "A command asks for an administrator's rights.",
  'credential-path': 'This names a place where keys or passwords are kept.',
  'hidden-text': 'The agent reads this text, and a rendered page does not show it.',
  'invisible-character': 'The text holds characters that cannot be seen.',
  'executable-binary': 'This is a compiled program or library, which cannot be read as text.',
  'broad-tools': 'Its allowed-tools approve any command in advance, in the hosts that follow that field.',
}

const WIDTH = 240
const LEAD = 60

/** A signal with the lines of its span, masked before they are cut. */
export function signalAt(source: SourceText, kind: SignalKind, span: Span): Signal {
  const [first, last] = [source.lineAt(span.start), source.lineAt(Math.max(span.end - 1, span.start))]
  const start = Math.max(first.start, span.end - first.start > WIDTH ? span.start - LEAD : 0)
  // Invisible characters are spelt out before the cut, so a little more is taken than can show.
  const end = Math.min(last.end, start + 40 * WIDTH)
  const whole = maskSecrets(spellOut(source.masked.slice(start, end)))
    .replace(/\s+/g, ' ')
    .trim()
  const shown = withoutPasswords(whole)
  const text = `${start > first.start ? '…' : ''}${shown.length > WIDTH ? `${shown.slice(0, WIDTH)}…` : shown}`
  const { line } = source.position(span.start)
  return { kind, message: MESSAGES[kind], file: source.file, line, text, identity: sha256([kind, whole]) }
}

/** Only a plain value that its name marks as a secret is hidden, so that stars cannot cover what a reader must see. */
function withoutPasswords(line: string): string {
  const command = new CommandText(['sh', '-c', line])
  const values = secretsIn(command).flatMap(({ form, likelihood, value }) => {
    const isNamed = form !== 'word' && form !== 'path' && (likelihood === 'likely' || likelihood === 'certain')
    return isNamed && !/[\s|;`(]/.test(command.slice(value)) ? value : []
  })
  return maskSpans(command.text, values).slice(command.text.length - line.length)
}

export function compiledSignal(path: string, file: TreeFile): Signal {
  const kind = 'executable-binary'
  return { kind, message: MESSAGES[kind], file: path, line: null, text: null, identity: file.digest() }
}
