import { leavesArgumentsAlone, mayBeArguments } from './argv'
import { readArgument } from './argparse-parameter'
import { type Command, helpOption } from './command'
import type { PythonModule } from './python'
import { membersOf } from './python-constants'
import { nameOf } from './python-functions'
import { type Statement, scopeOf } from './python-outline'
import { type Call, stringOf } from './python-values'

/** One of argparse's objects, as a script's variable holds it. A group of options counts as its parser. */
export interface Handle {
  kind: 'parser' | 'subparsers'
  command: Command
  /** For a group of which exactly one option must be given. */
  oneOf?: object
}

/** The methods that declare or parse. A call of one on an object that was not followed leaves the flags unknown. */
export const TELLING_METHOD = /\b(?:add_(?:argument|parser|subparsers)|parse_(?:known_)?(?:intermixed_)?args)\b/g

const HARMLESS =
  /^(?:error|exit|(?:print|format)_(?:help|usage)|set_defaults|get_default|prog|usage|description|epilog|required|dest)$/

export const isHarmless = (attribute: string): boolean => HARMLESS.test(attribute)

/** Does to commands what argparse's classes do to their objects. */
export class ArgparseObjects {
  /** The commands that are given the command line. */
  readonly parsed = new Set<Command>()

  constructor(private readonly module: PythonModule) {}

  /** `parents` is undefined where one of them is not known. */
  newParser({ node, keywords, isOpen }: Call, parents: Handle[] | undefined, names: string[] = []): Handle {
    const isOff = (keyword: string): boolean =>
      keywords.get(keyword)?.type === 'Boolean' && this.#code(keywords.get(keyword)) === 'False'
    const isUnusual = isOpen || keywords.has('prefix_chars') || keywords.has('fromfile_prefix_chars')
    const inherited = (parents ?? []).map(({ command }) => command)
    const command: Command = {
      library: 'argparse',
      names,
      help: stringOf(this.module, keywords.get('help') ?? keywords.get('description')),
      parameters: [
        ...(isOff('add_help') ? [] : [helpOption(['-h', '--help'])]),
        ...inherited.flatMap(({ parameters }) => parameters),
      ],
      subcommands: inherited.flatMap(({ subcommands }) => subcommands),
      abbreviates: !isOff('allow_abbrev'),
      isComplete: !isUnusual && parents !== undefined && inherited.every(({ isComplete }) => isComplete),
      declaration: { start: node.start, end: node.children[0]?.end ?? node.end },
    }
    return { kind: 'parser', command }
  }

  /** What the method returns, where that is one of argparse's objects. */
  call(on: Handle, call: Call, statement: Statement, parents: Handle[] | undefined): Handle | undefined {
    const { command } = on
    switch (call.name) {
      case 'add_argument':
        return void this.#addArgument(on, call, statement)
      case 'add_argument_group':
        return { kind: 'parser', command }
      case 'add_mutually_exclusive_group':
        return { kind: 'parser', command, oneOf: this.#code(call.keywords.get('required')) === 'True' ? {} : undefined }
      case 'add_subparsers':
        if (call.isOpen || call.keywords.has('parser_class') || call.keywords.has('action')) command.isComplete = false
        return { kind: 'subparsers', command }
      case 'add_parser':
        return this.#addParser(command, call, parents)
      case 'parse_args':
      case 'parse_intermixed_args':
        this.parsed.add(command)
        command.isComplete &&= this.#getsCommandLine(call, statement)
        return undefined
      default:
        if (call.name?.startsWith('parse_known')) this.parsed.add(command)
        command.isComplete &&= isHarmless(call.name ?? '')
        return undefined
    }
  }

  #addArgument({ command, oneOf }: Handle, call: Call, statement: Statement): void {
    const parameter = readArgument(this.module, call)
    if (!parameter) return void (command.isComplete = false)
    const isPositional = parameter.flags.length === 0
    const isRepeated = command.parameters.some(({ flags }) => flags.some((flag) => parameter.flags.includes(flag)))
    // The branches of an `if` may declare one flag in two ways, or leave a positional argument out.
    const isDoubtful = isRepeated || (isPositional && this.#isInBranch(statement, command))
    command.parameters.push(
      isDoubtful ? { ...parameter, count: undefined, choices: () => undefined } : { oneOf, ...parameter },
    )
  }

  #isInBranch({ parent }: Statement, { declaration }: Command): boolean {
    return parent !== undefined && parent.opens !== 'def' && parent.start > declaration.start
  }

  #addParser(parent: Command, call: Call, parents: Handle[] | undefined): Handle {
    const name = stringOf(this.module, call.positional[0] ?? call.keywords.get('name'))
    const aliases = call.keywords.has('aliases') ? membersOf(this.module, call.keywords.get('aliases')) : []
    const handle = this.newParser(call, parents, name === undefined ? [] : [name, ...(aliases ?? []).map(String)])
    const isRepeated = parent.subcommands.some(({ names }) => names[0] === name)
    if (name === undefined || !aliases || call.isOpen || isRepeated) parent.isComplete = false
    if (name !== undefined) parent.subcommands.push(handle.command)
    return handle
  }

  #getsCommandLine({ positional, keywords, isOpen }: Call, statement: Statement): boolean {
    const given = this.#code(positional[0] ?? keywords.get('args')) ?? 'None'
    if (isOpen || !mayBeArguments(given)) return false
    const scope = scopeOf(statement)
    const receivers = ['parse_args', 'parse_intermixed_args', 'main', ...(scope ? [nameOf(this.module, scope)] : [])]
    const alias = /^(?!None$)\w+$/.test(given) ? { name: given, parsedIn: statement } : undefined
    return leavesArgumentsAlone(this.module, receivers, alias)
  }

  #code(node: Call['node'] | undefined): string | undefined {
    return node && this.module.textOf(node)
  }
}
