import type { SyntaxNode } from 'unbash'
import type { Safety, Span } from '../core/diagnostic'
import { lazy, memoize } from '../core/lazy'
import { type SkillDocument, entryFor } from '../open-science/skill-document'
import { type Code, codeBlocksOf, inlineCodeAt, isShellCode } from '../script/markdown-code'
import { shellParser } from '../script/parsers'
import { commandsOfCode } from '../script/shell'
import { markdownContexts } from '../syntax/markdown'

/** How to say the same thing in a way that no host takes for an argument. */
export interface DollarRewrite {
  /** All that the `$` belongs to: `$1` in code, `$45,000` in prose. */
  span: Span
  /** Absent where no other spelling is sure to mean the same, as in R, Perl, sed or a formula. */
  change?: { span: Span; text: string; safety: Safety }
}

/** Gives the rewrite of each `$` and whole number in a document, by the language that it stands in. */
export function dollarRewriter(document: SkillDocument): (dollar: Span) => DollarRewrite {
  const { bodyStart, source } = document
  const { text } = source
  const contextAt = lazy(() => markdownContexts(text, bodyStart))
  const blocks = lazy(() => codeBlocksOf(text))
  return (dollar) => {
    if (dollar.start < bodyStart) {
      const description = entryFor(document, 'description')?.valueSpan
      const isProse = description && holds(description, dollar.start) && !inlineCodeAt(text, dollar.start)
      return isProse ? inProse(text, dollar) : { span: dollar }
    }
    const { kind } = contextAt()(dollar.start)
    if (kind === 'prose' || kind === 'link-text') return inProse(text, dollar)
    const block = blocks().find((candidate) => holds(candidate, dollar.start))
    const code = kind === 'code-span' ? inlineCodeAt(text, dollar.start) : block
    const number = text.slice(dollar.start + 1, dollar.end)
    const spelledAs = (spelling: string): DollarRewrite => ({
      span: dollar,
      change: { span: dollar, text: spelling, safety: 'unsafe' },
    })
    if (code && isAwkField(code, dollar.start)) return spelledAs(`$(${number})`)
    const span = withRestOfAmount(text, dollar)
    return code && span.end === dollar.end && isShellArgument(code, dollar.start)
      ? spelledAs(`\${${number}}`)
      : { span }
  }
}

const holds = ({ start, end }: Span, offset: number): boolean => start <= offset && offset < end

const NEARBY = 200

function withRestOfAmount(text: string, { start, end }: Span): Span {
  const rest = /^(?:,\d{3}(?!\d))*(?:\.\d+)?(?:[KMBk]\b)?/.exec(text.slice(end, end + NEARBY))?.[0] ?? ''
  return { start, end: end + rest.length }
}

const CURRENCY_BEFORE = /\b(?:USD|CAD|AUD|NZD|HKD|SGD|TWD|MXN) ?$/
const CURRENCY_AFTER = /^ ?(?:USD|CAD|AUD|NZD|HKD|SGD|TWD|MXN|dollars?)\b/
const RANGE_FROM_ONE_DIGIT = /\$\d ?(?:[-–—]|to|and) ?$/
const NAMES_A_FIELD = /\b(?:awk|sed|perl|regex|columns?|fields?|arguments?|capture)\b/i
/** A formula closes with a `$` that has no space before it and no digit after it, or shows itself by its signs. */
const REST_OF_FORMULA = /^(?:[^$]*[^\s$\\])?\$(?!\d)|^\s*(?:[\^{]|\\[a-z])/

function inProse(text: string, dollar: Span): DollarRewrite {
  const span = withRestOfAmount(text, dollar)
  const isEscaped = text[dollar.start - 1] === '\\'
  const sign = { start: dollar.start - Number(isEscaped), end: dollar.start + 1 }
  const before = /[^\r\n]*$/.exec(text.slice(Math.max(sign.start - NEARBY, 0), sign.start))?.[0] ?? ''
  const after = /^[^\r\n]*/.exec(text.slice(span.end, span.end + NEARBY))?.[0] ?? ''
  if (CURRENCY_BEFORE.test(before) || CURRENCY_AFTER.test(after))
    return { span, change: { span: sign, text: '', safety: 'unsafe' } }
  const isJoined = /[A-Za-z\d$\\}^]$/.test(before)
  if (isJoined || (!isEscaped && REST_OF_FORMULA.test(after))) return { span }
  if (span.end === dollar.end && NAMES_A_FIELD.test(before + after)) return { span }
  // "$5" may be five dollars or the fifth argument, and only the author knows. A range is rewritten whole or not at all.
  const safety = span.end - span.start === 2 || RANGE_FROM_ONE_DIGIT.test(before) ? 'manual' : 'unsafe'
  return { span, change: { span: sign, text: 'USD ', safety } }
}

const AWK = /(?:^|\/)(?:g|m|n|bio)?awk$/
const TAKES_A_VALUE = /^-[vFfc]$/

const awkPrograms = memoize((code: Code): Span[] => {
  if (AWK.test(code.language)) return [code]
  if (!code.text.includes('awk') || !(isShellCode(code) || /^(?:console|text|)$/.test(code.language))) return []
  return commandsOfCode(code).flatMap(({ words }) => {
    const start = words.findIndex(({ value }) => AWK.test(value))
    const rest = start < 0 ? [] : words.slice(start + 1)
    const program = rest.find(
      ({ text }, index) => !text.startsWith('-') && !TAKES_A_VALUE.test(rest[index - 1]?.text ?? ''),
    )
    return program ?? []
  })
})

const SHELL_QUOTING = /'[^']*'|"(?:\\[^]|[^"\\])*"/g
const AWK_LITERAL = /"(?:\\.|[^"\\\n])*"|(?<=(?:^|[~(,!&|{};\n])[ \t]*)\/(?:\\.|[^/\\\n])+\/|#.*/g

function isAwkField(code: Code, offset: number): boolean {
  const program = awkPrograms(code).find((span) => holds(span, offset))
  if (!program) return false
  const written = code.text.slice(program.start - code.start, program.end - code.start)
  const at = offset - program.start
  if (program === code) return !matchAround(written, at, AWK_LITERAL)
  const quoted = matchAround(written, at, SHELL_QUOTING)
  if (!quoted) return false
  // Between double quotes the shell keeps a `$` for itself, unless a backslash hands it on to awk.
  if (quoted[0].startsWith('"') && written[at - 1] !== '\\') return false
  const source = quoted[0].slice(1, -1).replaceAll('\\"', quoted[0].startsWith('"') ? ' "' : '\\"')
  return !matchAround(source, at - quoted.index - 1, AWK_LITERAL)
}

function matchAround(text: string, offset: number, pattern: RegExp): RegExpExecArray | undefined {
  for (const match of text.matchAll(pattern))
    if (match.index + match[0].length > offset) return match.index <= offset ? match : undefined
  return undefined
}

/** The offsets at which the shell itself expands a `$`: not between single quotes, and not in a comment. */
const shellExpansions = memoize((code: Code): ReadonlySet<number> => {
  const { parse, forEachChild } = shellParser()
  const offsets = new Set<number>()
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'SimpleExpansion') offsets.add(code.start + node.pos)
    // A script inside escaped backticks has offsets of its own.
    else if (node.type !== 'Script' || node.source === undefined) forEachChild(node, visit)
  }
  visit(parse(code.text.replaceAll('\r', ' ')))
  return offsets
})

const isShellArgument = (code: Code, offset: number): boolean => isShellCode(code) && shellExpansions(code).has(offset)
