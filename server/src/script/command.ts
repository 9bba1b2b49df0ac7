import type { Span } from '../core/diagnostic'

/** How many words an option or a positional argument takes. */
export interface Count {
  min: number
  max: number
}

export const NO_VALUE: Count = { min: 0, max: 0 }
export const ONE_VALUE: Count = { min: 1, max: 1 }

export interface Choices {
  values: string[]
  /** True also where the script converts the word in a way that cannot be followed. */
  accepts: (word: string) => boolean
}

/** An option, or a positional argument where it has no flags. */
export interface Parameter {
  flags: string[]
  /** What a usage line calls its value. */
  name: string
  /** Undefined where it is computed. */
  count: Count | undefined
  choices: () => Choices | undefined
  isRequired: boolean
  /** Of the options that share this, a command gives exactly one. */
  oneOf?: object
  help?: string
  /** As Python. */
  preset?: string
  /** Absent for `--help`, which the library adds. */
  declaration?: Span
}

/** What a script, or one of its subcommands, takes on the command line. */
export interface Command {
  /** `none` for a program that never looks at its command line. */
  library: 'argparse' | 'click' | 'none'
  /** A subcommand's name and its aliases. */
  names: string[]
  help?: string
  parameters: Parameter[]
  subcommands: Command[]
  /** Whether the start of a long flag stands for the whole. */
  abbreviates: boolean
  /** False where it may take more than is listed here. Nothing is then reported about it or its subcommands. */
  isComplete: boolean
  declaration: Span
}

export const helpOption = (flags: string[]): Parameter => ({
  flags,
  name: 'help',
  count: NO_VALUE,
  choices: () => undefined,
  isRequired: false,
  help: 'Shows how to use the script.',
})

export const optionsOf = ({ parameters }: Command): Parameter[] => parameters.filter(({ flags }) => flags.length > 0)

export const positionalsOf = ({ parameters }: Command): Parameter[] =>
  parameters.filter(({ flags }) => flags.length === 0)

/** The flag to show for an option: its first long one. */
export const mainFlag = ({ flags }: Parameter): string => flags.find((flag) => flag.startsWith('--')) ?? flags[0] ?? ''

/** A command, and every subcommand below it. */
export function familyOf(command: Command): Command[] {
  const family = new Set([command])
  for (const member of family) for (const subcommand of member.subcommands) family.add(subcommand)
  return [...family]
}

/** The options that a written flag may stand for: one, or several for an abbreviation that is too short. */
export function optionsFor(command: Command, flag: string): Parameter[] {
  const exact = command.parameters.findLast(({ flags }) => flags.includes(flag))
  if (exact) return [exact]
  const isLong = flag.startsWith('--')
  if (isLong ? !command.abbreviates : command.library === 'click') return []
  return command.parameters.filter(({ flags }) => flags.some((known) => known.startsWith(flag)))
}

export const isKnownAnywhere = (command: Command, flag: string): boolean =>
  familyOf(command).some((member) => optionsFor(member, flag).length > 0)
