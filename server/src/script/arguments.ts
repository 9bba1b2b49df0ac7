import type { Span } from '../core/diagnostic'
import { type Command, type Parameter, familyOf, optionsFor, positionalsOf } from './command'
import type { ShellWord } from './shell'

/** A word of a command line, and what the script makes of it. `command` is the command or subcommand in force. */
export type Argument = Span & { text: string; command: Command } & (
    | /** An unknown flag has no `options`, and an ambiguous one has several. */
      { role: 'flag'; options: Parameter[] }
    | { role: 'value'; parameter: Parameter }
    | { role: 'subcommand'; subcommand: Command | undefined }
  )

export interface Reading {
  /** Only the words whose role is certain. */
  arguments: Argument[]
  /** The command in force after the last word. */
  command: Command
  /** The option or positional argument that a further word would be a value of. */
  expects?: Parameter
  /** Whether the next word has to be that value, and cannot be a flag. */
  needsValue: boolean
  /** Whether a further word may name a subcommand. */
  expectsSubcommand: boolean
}

/** Also in the brackets of a usage line. */
const FLAG = /^([[(]*)(--?[A-Za-z][\w.-]*?)(?:=([^]*)|[\])]*(?:\.\.\.)?[,.:]?)$/
const PLACEHOLDER = /[<>{}[\]()|…*$]|^[%!@]|\.\.\.|^\s*$/

/**
 * Reads the words after a script's path as argparse or click would.
 * In a `fragment`, such as a script's name and one flag in a sentence, words may have been left out.
 */
export function readArguments(root: Command, words: ShellWord[], isFragment = false): Reading {
  const reader = new ArgumentReader(root, words, isFragment)
  for (const word of words) {
    if (word.value === '--')
      return { arguments: reader.found, command: reader.command, needsValue: true, expectsSubcommand: false }
    if (!reader.hasUnknownSubcommand) reader.take(word)
  }
  return reader.finish()
}

class ArgumentReader {
  readonly found: Argument[] = []
  /** What follows such a word was meant for a command that is not there, and one fault is enough. */
  hasUnknownSubcommand = false
  /** The option whose values are being read. */
  #open: { parameter: Parameter; taken: number } | undefined
  /** How many positional words the command in force has had. Undefined once that is not certain. */
  #position: number | undefined
  /** Whether a word that could not be read may have been meant as a subcommand. */
  #hasOpenSubcommand = false

  constructor(
    public command: Command,
    private readonly words: ShellWord[],
    private readonly isFragment: boolean,
  ) {
    this.#position = isFragment ? undefined : 0
  }

  take(word: ShellWord): void {
    const [, brackets = '', flag, attached] = FLAG.exec(word.value) ?? []
    // click takes whatever follows an option as its value, and argparse takes no flag.
    if (flag !== undefined && !(this.command.library === 'click' && this.#needsValue() && brackets === '')) {
      const start = word.start + Math.max(word.text.indexOf(flag), 0)
      return this.#takeFlag({ text: flag, start, end: Math.min(start + flag.length, word.end) }, word, attached)
    }
    const open = this.#open
    const isDashed = /^[[(]*-\D/.test(word.value)
    if (isDashed && !this.#needsValue()) [this.#open, this.#position] = [undefined, undefined]
    else if (open) {
      if (++open.taken === open.parameter.count?.max) this.#open = undefined
      if (!isDashed) this.#addValue(open.parameter, word, word.value)
      // The shell may make several words of it, or none.
      if (!word.isLiteral && /[*?]|^\$[@*]/.test(word.text)) this.#position = undefined
    } else this.#takePositional(word)
  }

  finish(): Reading {
    const next = this.#open?.parameter ?? this.#nextPositional()
    return {
      arguments: this.found,
      command: this.command,
      expects: next === 'subcommand' ? undefined : next,
      needsValue: this.#needsValue(),
      expectsSubcommand: next === 'subcommand' || (!next && this.command.subcommands.length > 0),
    }
  }

  #needsValue(): boolean {
    return this.#open !== undefined && this.#open.taken < (this.#open.parameter.count?.min ?? 0)
  }

  /** While it is not known which subcommand is meant, a flag of any of them will do. */
  #isSubcommandInDoubt(): boolean {
    if (this.#position !== undefined) return false
    const isNamed = ({ names }: Command): boolean => this.words.some(({ value }) => names.includes(value))
    return this.isFragment || this.#hasOpenSubcommand || this.command.subcommands.some(isNamed)
  }

  #takeFlag(flag: Span & { text: string }, word: ShellWord, attached: string | undefined): void {
    const { command } = this
    const commands = this.#isSubcommandInDoubt() ? familyOf(command) : [command]
    const lookUp = (text: string): Parameter[] =>
      commands.map((one) => optionsFor(one, text)).find((found) => found.length > 0) ?? []
    const options = lookUp(flag.text)
    const [option, another] = options
    this.#open = undefined
    // `-vq` and `-n5` join a short flag to what follows.
    const isJoined =
      !flag.text.startsWith('--') &&
      flag.text.length > 2 &&
      !option?.flags.includes(flag.text) &&
      lookUp(flag.text.slice(0, 2)).length > 0
    if (!isJoined) this.found.push({ role: 'flag', command, options, ...flag })
    if (isJoined || another || !option?.count) this.#position = undefined
    else if (commands.length > 1 && !command.parameters.includes(option)) return
    else if (attached !== undefined) this.#addValue(option, word, attached)
    else if (option.count.max > 0) this.#open = { parameter: option, taken: 0 }
  }

  #takePositional(word: ShellWord): void {
    const { command } = this
    const next = this.#nextPositional()
    const subcommand = command.subcommands.find(({ names }) => names.includes(word.value))
    const place = { start: word.start, end: word.end, text: word.value, command }
    if (subcommand && (next === 'subcommand' || (next === undefined && positionalsOf(command).length === 0))) {
      this.found.push({ ...place, role: 'subcommand', subcommand })
      this.command = subcommand
      this.#position = this.isFragment ? undefined : 0
    } else if (!isPlain(word, word.value)) [this.#position, this.#hasOpenSubcommand] = [undefined, true]
    else if (next === undefined) this.#position = undefined
    else if (next === 'subcommand') {
      this.found.push({ ...place, role: 'subcommand', subcommand: undefined })
      this.#position = undefined
      this.hasUnknownSubcommand = true
    } else {
      this.#addValue(next, word, word.value)
      this.#position = (this.#position ?? 0) + 1
    }
  }

  /** Undefined where the words so far can be shared out in more than one way. */
  #nextPositional(): Parameter | 'subcommand' | undefined {
    let before = this.#position
    if (before === undefined) return undefined
    const positionals = positionalsOf(this.command)
    const hasSubcommands = this.command.subcommands.length > 0
    for (const parameter of positionals) {
      const { count } = parameter
      const isLast = parameter === positionals.at(-1) && !hasSubcommands
      if (!count || (count.min !== count.max && !isLast)) return undefined
      if (before < count.max) return parameter
      before -= count.max
    }
    return hasSubcommands ? 'subcommand' : undefined
  }

  #addValue(parameter: Parameter, word: ShellWord, text: string): void {
    if (!isPlain(word, text)) return
    const at = word.text.lastIndexOf(text)
    const span =
      at < 0 ? { start: word.start, end: word.end } : { start: word.start + at, end: word.start + at + text.length }
    this.found.push({ text, role: 'value', command: this.command, parameter, ...span })
  }
}

const isPlain = ({ isLiteral }: ShellWord, text: string): boolean => isLiteral && !PLACEHOLDER.test(text)
