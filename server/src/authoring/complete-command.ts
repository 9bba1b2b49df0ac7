import type { Span } from '../core/diagnostic'
import { maskSecrets } from '../core/secrets'
import { type Reading, readArguments } from '../script/arguments'
import { type Parameter, mainFlag, optionsFor, optionsOf } from '../script/command'
import { shellWord } from '../script/shell'
import { valuesOf } from '../script/usage'
import type { MarkdownFile } from './authored-file'
import { callBefore } from './script-cursor'
import { type Suggestion, literalSnippet } from './suggestion'

/** What may stand between two words of one command. */
const BETWEEN_WORDS = /^(?:[ \t]|[\\^`]\r?\n)+$/

/** The flags, subcommands and choices that may stand here, in a command that runs one of the Skill's scripts. */
export function completeCommand(file: MarkdownFile, offset: number): Suggestion[] {
  const call = callBefore(file, offset)
  if (!call) return []
  const { run, code, command } = call
  const at = offset - code.start
  const typed = /\S*$/.exec(code.text.slice(Math.max(0, at - 200), at))?.[0] ?? ''
  const span = { start: offset - typed.length, end: offset + (/^[\w.-]*/.exec(code.text.slice(at))?.[0].length ?? 0) }
  const before = run.words.filter(({ end, text }) => end <= span.start && text !== '\\')
  const previous = before.at(-1) ?? run.word
  if (!BETWEEN_WORDS.test(code.text.slice(previous.end - code.start, span.start - code.start))) return []

  const reading = readArguments(command, before)
  const [, flag] = /^(--[\w-]+)=/.exec(typed) ?? []
  if (flag !== undefined)
    return choicesOf(optionsFor(reading.command, flag)[0], { ...span, start: span.start + flag.length + 1 })
  if (reading.needsValue) return choicesOf(reading.expects, span)
  const others = run.words
    .filter(({ start, end }) => end < span.start || start > span.end)
    .map(({ value }) => value.split('=')[0])
  const flags = typed === '' || typed.startsWith('-') ? flagsOf(reading, span, others, typed) : []
  return typed.startsWith('-')
    ? flags
    : [...subcommandsOf(reading, span), ...choicesOf(reading.expects, span), ...flags]
}

const choicesOf = (parameter: Parameter | undefined, span: Span): Suggestion[] =>
  (parameter?.choices()?.values ?? []).map((value) => ({
    kind: 'value',
    label: maskSecrets(value),
    span,
    snippet: literalSnippet(shellWord(value)),
    detail: parameter?.preset?.replace(/["']/g, '') === value ? 'default' : undefined,
    documentation: parameter?.help && maskSecrets(parameter.help),
  }))

const subcommandsOf = ({ command, expectsSubcommand }: Reading, span: Span): Suggestion[] =>
  (expectsSubcommand ? command.subcommands : []).map(({ names: [name = ''], help }) => ({
    kind: 'value',
    label: name,
    span,
    snippet: literalSnippet(shellWord(name)),
    detail: 'subcommand',
    documentation: help && maskSecrets(help.trim()),
  }))

/** Those that the command needs come first, and those that it already has come last. */
function flagsOf({ command }: Reading, span: Span, others: (string | undefined)[], typed: string): Suggestion[] {
  const rank = ({ flags, isRequired, declaration }: Parameter): number =>
    flags.some((flag) => others.includes(flag)) ? 3 : !declaration ? 2 : isRequired ? 0 : 1
  return optionsOf(command)
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((option) => {
      const leadsOn = option.choices() !== undefined
      const shown = option.flags.filter((flag) => flag.startsWith('--') || flag === mainFlag(option) || flag === typed)
      return shown.map((flag) => ({
        kind: 'key',
        label: flag,
        span,
        snippet: literalSnippet(flag) + (leadsOn ? ' ' : ''),
        detail: maskSecrets([valuesOf(option), option.isRequired ? '(required)' : ''].join(' ').trim()),
        documentation: option.help && maskSecrets(option.help),
        leadsOn,
      }))
    })
}
