import { leavesArgumentsAlone } from './argv'
import { readDecorator } from './click-parameter'
import { type Command, helpOption } from './command'
import { type PythonModule, descendants } from './python'
import { constantOf } from './python-constants'
import { bodiesOf, nameOf } from './python-functions'
import { importsFrom, importsOf } from './python-imports'
import { type Statement, scopeOf, withoutText } from './python-outline'
import { isStandardModule } from './python-packages'
import { type Call, callOf, dottedName, stringOf } from './python-values'

/** Settings of the context that change nothing of what a command takes, or only the flags of its help. */
const PLAIN_SETTING = /^(?:help_option_names|max_content_width|terminal_width|show_default|color|-[\w-]+)$/

/** The command that a script declares with click, and then calls. */
export function readClick(module: PythonModule): Command | undefined {
  const imports = [...importsFrom(module, 'click'), ...importsFrom(module, 'rich_click')]
  if (imports.length === 0) return undefined
  /** `option`, for however the script spells `click.option`. */
  const memberOf = (spelling: string): string | undefined =>
    imports
      .map(({ module: library, alias = library, names }) =>
        names
          ? names.find((found) => (found.alias ?? found.name) === spelling)?.name
          : spelling.startsWith(`${alias}.`) && spelling.slice(alias.length + 1),
      )
      .find((member) => typeof member === 'string')

  const commands = new Map<string, Command>()
  const declaring = new Set<Statement>()
  let decorators: Statement[] = []
  for (const statement of module.outline().statements) {
    if (module.text[statement.start] === '@') decorators.push(statement)
    else if (decorators.length > 0) {
      const command = readFunction(module, statement, decorators, commands, memberOf)
      if (command) commands.set(nameOf(module, statement), command)
      if (command) for (const part of [...decorators, statement]) declaring.add(part)
      decorators = []
    }
  }
  const [root, another] = followUses(module, commands, declaring)
  if (!root || another) return undefined
  root.isComplete &&= module.outline().isWhole && leavesArgumentsAlone(module, []) && !mayGainCommands(module, root)
  return root
}

/** A module that is imported after a group is declared may be there to add its commands to the group. */
const mayGainCommands = (module: PythonModule, { subcommands, declaration }: Command): boolean =>
  subcommands.length > 0 &&
  importsOf(module).some(
    ({ start, isTopLevel, root }) => start > declaration.start && isTopLevel && !isStandardModule(root),
  )

function readFunction(
  module: PythonModule,
  header: Statement,
  decorators: Statement[],
  commands: Map<string, Command>,
  memberOf: (spelling: string) => string | undefined,
): Command | undefined {
  const parts = decorators.map((decorator) => {
    const [node = module.nodeOf(decorator)] = module.nodeOf(decorator).children
    const call = callOf(module, node)
    const spelling = dottedName(module, call?.callee ?? node) ?? ''
    const [, owner = '', method] = /^(\w+)\.(command|group)$/.exec(spelling) ?? []
    const group = commands.get(owner)
    const made = node.type === 'VariableName' ? constantOf(module, node) : undefined
    const factory = made && dottedName(module, callOf(module, made)?.callee ?? made)
    return { node, call, group, kind: group ? method : memberOf(factory ?? spelling) }
  })
  const [maker, ...further] = parts.filter(({ kind }) => kind === 'command' || kind === 'group')
  if (!maker) return undefined
  for (const { group } of further) if (group) group.isComplete = false

  const { call, group, node } = maker
  const given = call?.positional[0] ?? call?.keywords.get('name')
  const settings = settingsOf(module, call)
  const usual = nameOf(module, header).toLowerCase().replaceAll('_', '-')
  // Since version 8.2, click drops these endings from a function's name.
  const names = given ? [stringOf(module, given) ?? ''] : [usual.replace(/-(?:command|cmd|group|grp)$/, ''), usual]
  const inheritedHelp = group?.parameters[0]?.flags ?? ['--help']
  const [docstring] = bodiesOf(module).get(header) ?? []
  const command: Command = {
    library: 'click',
    names: [...new Set(names)],
    help:
      stringOf(module, call?.keywords.get('help')) ??
      (docstring && /^\w?["']/.test(module.textOf(docstring))
        ? stringOf(module, module.nodeOf(docstring).children[0])
        : undefined),
    // A help flag is let through under every name that it may have.
    parameters: [
      helpOption([...new Set([...inheritedHelp, ...(settings ?? []).filter((text) => text.startsWith('-'))])]),
    ],
    subcommands: [],
    abbreviates: false,
    isComplete:
      !call?.isOpen &&
      !['cls', 'chain', 'params', 'commands'].some((key) => call?.keywords.has(key)) &&
      settings?.every((text) => PLAIN_SETTING.test(text)) === true,
    declaration: { start: node.start, end: node.end },
  }
  for (const part of parts) {
    if (part === maker || /^(?:pass_context|pass_obj|make_pass_decorator)$/.test(part.kind ?? '')) continue
    const parameter = part.kind && part.call && readDecorator(module, part.kind, part.call)
    if (parameter) command.parameters.push(parameter)
    else command.isComplete = false
  }
  group?.subcommands.push(command)
  if (group && (names[0] === '' || scopeOf(header))) group.isComplete = false
  return command
}

/** The keys and strings in `context_settings`. Undefined where they are computed. */
function settingsOf(module: PythonModule, call: Call | undefined): string[] | undefined {
  const given = call?.keywords.get('context_settings')
  if (!given) return []
  const settings = constantOf(module, given) ?? given
  if (settings.type !== 'DictionaryExpression' && callOf(module, settings)?.name !== 'dict') return undefined
  return descendants(settings)
    .flatMap((node) => (node.type === 'VariableName' ? module.textOf(node) : (stringOf(module, node) ?? [])))
    .filter((text) => text !== 'dict')
}

/** Takes in each `add_command`, and gives the commands that the script calls. Any other use may add to a command. */
function followUses(module: PythonModule, commands: Map<string, Command>, declaring: Set<Statement>): Set<Command> {
  const called = new Set<Command>()
  const isCommand = (name: string): boolean => commands.has(name)
  const names = [...commands.keys()].filter((name) => /^\w+$/.test(name))
  if (names.length === 0) return called
  for (const statement of module.statementsWith(new RegExp(String.raw`\b(?:${names.join('|')})\b`, 'g'))) {
    const code = withoutText(module.textOf(statement))
    if (declaring.has(statement) || !code.split(/\W+/).some(isCommand)) continue
    const nodes = descendants(module.nodeOf(statement))
    const explained = new Set(nodes.map((node) => callOf(module, node)).flatMap((call) => (call ? explain(call) : [])))
    for (const node of nodes) {
      const command =
        node.type === 'VariableName' && !explained.has(node) ? commands.get(module.textOf(node)) : undefined
      // Inside a function, such a name is mostly a variable of its own.
      if (command && (!scopeOf(statement) || command.subcommands.length > 0)) command.isComplete = false
    }
  }
  const subcommands = [...commands.values()].flatMap((command) => command.subcommands)
  return new Set([...called].filter((command) => !subcommands.includes(command)))

  function explain({ callee, receiver, name, positional, keywords, isOpen }: Call): Call['node'][] {
    const commandAt = (node: Call['node'] | undefined): Command | undefined => node && commands.get(module.textOf(node))
    const command = commandAt(callee)
    if (command) called.add(command)
    if (command)
      return isOpen ||
        positional.length > 0 ||
        [...keywords.keys()].some((key) => !/^(?:obj|prog_name|standalone_mode|auto_envvar_prefix)$/.test(key))
        ? []
        : [callee]
    const [group, [added, renamed = keywords.get('name')]] = [commandAt(receiver), positional]
    const subcommand = commandAt(added)
    const newName = stringOf(module, renamed)
    if (name !== 'add_command' || !receiver || !group || !added || !subcommand || (renamed && !newName)) return []
    if (newName)
      subcommand.names = group.subcommands.includes(subcommand)
        ? [...subcommand.names, newName]
        : [newName, ...subcommand.names]
    subcommand.parameters[0]?.flags.push(...(group.parameters[0]?.flags ?? []).filter((flag) => flag !== '--help'))
    if (!group.subcommands.includes(subcommand)) group.subcommands.push(subcommand)
    return [receiver, added]
  }
}
