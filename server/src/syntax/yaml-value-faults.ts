import type { Safety, Span } from '../core/diagnostic'
import { quoteYaml } from './yaml-block'
import { type Repair, repair, spanAt } from './repair'
import type { YamlFault } from './yaml-fault'

const ESCAPE = /\\(?:([0abtnvfre "/\\N_LP\t\r\n]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|[^])/g
const INDICATOR = /^(?:[[\]{}*&!|>%@`,]|[-?](?=\s|$))/

/** A list, a map, an alias or a block of text, with a slip in it. Quoting that is a guess. */
const MISTYPED_SYNTAX = /^(\[[^\]]*|\{[^}]*|\[.*\]|\{.*\}|\*[\w-]+)$|^[|>][-+]?\s|^- /s
/** `[file] [format]` or `[Beta] Counts [cells]`: the first bracket is closed and more follows, so it is no list. */
const TEXT_AFTER_BRACKETS = /^(?:\[[^[\]]*\]|\{[^{}]*\})[ \t]*[^\s,\]}]/
const OPENS_TEXT_BLOCK = /^[|>][-+\d]{0,2}[ \t]*(?:#.*)?[\r\n]/
/** A comment, or a line that looks like a key or an item of a list. Taking it into the value is a guess. */
const MAY_HOLD_MORE = /\s#|[\r\n][ \t]*(?:[a-z][\w-]*:(?:\s|$)|- |\*)/

const NAME_BEFORE_KEY = /^([\w.-]+)([,;]?[ \t]+)(?:description|license|version):[ \t]/
/** A whole text or list, with the comma that JSON would need after it. */
const BEFORE_SPARE_MARK = /^(?:"(?:[^"\\]|\\.)*"|'[^']*'|\[[^[\]]*\])(?=[ \t]*[,;，；]$)/

/** What is wrong with the value of `key`, given that the parser refuses it. */
export function valueFault(text: string, span: Span, key: string, isNested = false): YamlFault | undefined {
  const raw = text.slice(span.start, span.end)
  const isAlwaysText = key === 'name' || key === 'description'
  const label = isAlwaysText ? `the ${key}` : 'the value'
  const quoting = (inner: string, safety: Safety): Repair => repair(`Quote ${label}`, safety, span, quoteYaml(inner))
  const fault = (
    kind: YamlFault['kind'],
    at: Span,
    cause: string,
    fix: Repair,
    remedy = `Quote ${label}.`,
  ): YamlFault => ({
    kind,
    key,
    value: { raw, isNested, isBesideKey: text.slice(text.lastIndexOf('\n', span.start) + 1, span.start).includes(':') },
    span: at,
    cause,
    remedy,
    repairs: [fix],
  })
  if (OPENS_TEXT_BLOCK.test(raw)) return undefined
  const certainty: Safety = MAY_HOLD_MORE.test(raw) ? 'unsafe' : 'safe'

  const tag = /^!![\w-]+[ \t]*/.exec(raw)?.[0]
  if (tag) {
    const fix = repair('Remove the tag', 'safe', spanAt(span.start, tag.length), '')
    const cause = `The tag ${tag.trim()} breaks the YAML, where every value is text`
    return fault('tag', spanAt(span.start, tag.trim().length), cause, fix, 'Remove the tag.')
  }

  const whole = BEFORE_SPARE_MARK.exec(raw)?.[0]
  if (whole && !(isAlwaysText && whole.startsWith('['))) {
    const fix = repair('Remove it', 'safe', { start: span.start + whole.length, end: span.end }, '')
    const cause = `The "${raw.slice(-1)}" after the end of ${label} breaks the YAML`
    return fault('unquoted', spanAt(span.end - 1, 1), cause, fix, 'Remove it.')
  }

  const [first = ''] = raw
  if (first === '"' || first === "'") {
    const closing = closingQuote(raw, first)
    if (closing < 0 && !raw.endsWith('\\"')) {
      const fix = repair('Close the quote', 'unsafe', spanAt(span.end, 0), first)
      return fault('syntax', spanAt(span.start, 1), 'This quote is never closed', fix, `End ${label} with ${first}.`)
    }
    if (closing < 0 || /^(\s+#.*)?$/.test(raw.slice(closing + 1))) return escapeFault(raw, span, key, closing)
    // In `"say "hi" now"` and `'it's'`, the outer pair was meant to hold the whole value.
    const isWrapped = raw.endsWith(first) && /[\p{L}\p{N}]/u.test(raw[closing + 1] ?? '')
    const isClear = isWrapped ? !raw.includes('\\') && !raw.includes("''") : !raw.endsWith(first)
    const fix = quoting(isWrapped ? raw.slice(1, -1) : raw, isClear ? certainty : 'unsafe')
    const cause = `This quote ends ${label} while more text follows, which breaks the YAML`
    return fault('unquoted', spanAt(span.start + closing, 1), cause, fix, `Quote ${label} as a whole.`)
  }

  const indicator = INDICATOR.exec(raw)?.[0]
  if (indicator) {
    const couldBeSyntax = MISTYPED_SYNTAX.test(raw) && !TEXT_AFTER_BRACKETS.test(raw)
    const cause = `A value that starts with ${indicator} is read as YAML syntax`
    const unquoted = fault('unquoted', spanAt(span.start, 1), cause, quoting(raw, couldBeSyntax ? 'unsafe' : certainty))
    const isOpenList =
      indicator === '[' && raw.split('[').length > raw.split(']').length && !TEXT_AFTER_BRACKETS.test(raw)
    if (isAlwaysText || !isOpenList) return unquoted
    const closing = repair('Close the list', 'unsafe', spanAt(span.end, 0), ']')
    return { ...unquoted, cause: 'This list is never closed', remedy: 'End it with ].', repairs: [closing] }
  }

  const [, word, gap] = NAME_BEFORE_KEY.exec(raw) ?? []
  if (word && gap && key === 'name') {
    const between = spanAt(span.start + word.length, gap.length)
    const fix = repair('Start a new line here', 'unsafe', between, /\r\n?|\n/.exec(text)?.[0] ?? '\n')
    return fault('unquoted', between, 'Two keys on one line break the YAML', fix, 'Start a new line here.')
  }

  const colon = /:(?:[ \t]|(?=[\r\n])|$)/.exec(raw)
  if (!colon) return undefined
  const cause = `The "${colon[0] === ':' ? ':' : ': '}" here breaks the YAML`
  const at = spanAt(span.start + colon.index, colon[0].length)
  return fault('unquoted', at, cause, quoting(raw, certainty))
}

function closingQuote(raw: string, mark: string): number {
  for (let at = 1; at < raw.length; at++) {
    if (mark === '"' ? raw[at] === '\\' : raw.startsWith("''", at)) at++
    else if (raw[at] === mark) return at
  }
  return -1
}

function escapeFault(raw: string, span: Span, key: string, closing: number): YamlFault | undefined {
  const inner = raw.slice(1, closing < 0 ? -1 : closing)
  const escapes = [...`${inner}\0`.matchAll(ESCAPE)]
  const bad = raw.startsWith('"') ? escapes.find((escape) => escape[1] === undefined) : undefined
  if (!bad) return undefined
  // Beside a bad escape, `\n` is likely a path's too, but that is a guess.
  const safety = escapes.every(([, valid]) => valid === undefined || '"\\'.includes(valid)) ? 'safe' : 'unsafe'
  const doubled = inner.replace(/\\["\\]|\\/g, (escape) => (escape.length === 2 ? escape : '\\\\'))
  return {
    kind: 'syntax',
    key,
    span: spanAt(span.start + 1 + bad.index, 2),
    cause: 'Between double quotes a backslash starts an escape, and this one is not valid',
    remedy: 'Write the backslash twice.',
    repairs: [repair('Double the backslashes', safety, spanAt(span.start + 1, inner.length), doubled)],
  }
}
