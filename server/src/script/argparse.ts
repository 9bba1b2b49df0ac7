import { ArgparseObjects, type Handle, TELLING_METHOD, isHarmless } from './argparse-objects'
import type { Command } from './command'
import { ERROR_NODE, type PythonModule } from './python'
import type { PythonNode } from './python-node'
import { bodiesOf, nameOf, parametersOf } from './python-functions'
import { spellingsOf } from './python-imports'
import { type Statement, scopeOf, withoutText } from './python-outline'
import { type Call, callOf, dottedName, itemsOf } from './python-values'

/** What a name holds in a function, and the block that set it. A name that holds anything else has no handle. */
type Variables = Map<string, { handle: Handle | undefined; block: Statement | undefined }>

interface Frame {
  statement: Statement
  variables: Variables
}

const MAKES_PARSER = /\b(?:ArgumentParser|add_parser|add_subparsers)\b/g
const MAX_CALLS = 500

/** The command that a script declares with argparse. Undefined where it has none, or more than one. */
export const readArgparse = (module: PythonModule): Command | undefined => new ParserFollower(module).follow()

/**
 * Follows argparse's objects through a script's variables and its own functions, in the order of the text.
 * Once an object goes where it cannot be followed, its command counts as incomplete.
 */
class ParserFollower {
  readonly #objects: ArgparseObjects
  readonly #constructors: Set<string>
  readonly #globals: Variables = new Map()
  /** By name. Undefined for a name that two functions share. */
  readonly #functions = new Map<string, Statement | undefined>()
  /** The functions that make a parser, and so may return one. */
  readonly #makers = new Set<string>()
  readonly #results = new Map<Statement | undefined, Handle | undefined>()
  readonly #active = new Set<Statement | undefined>()
  /** Where the names of the methods that were followed end. */
  readonly #followed = new Set<number>()
  #calls = 0
  #isLost = false

  constructor(private readonly module: PythonModule) {
    this.#objects = new ArgparseObjects(module)
    this.#constructors = new Set(spellingsOf(module, 'argparse', 'ArgumentParser'))
  }

  follow(): Command | undefined {
    const { module } = this
    if (this.#constructors.size === 0) return undefined
    const scopes = [...bodiesOf(module).keys()]
    for (const scope of scopes) {
      const name = scope?.opens === 'def' ? nameOf(module, scope) : undefined
      if (name) this.#functions.set(name, this.#functions.has(name) ? undefined : scope)
    }
    for (const scope of module.statementsWith(MAKES_PARSER).map(scopeOf))
      if (scope) this.#makers.add(nameOf(module, scope))
    this.#makers.delete('')
    for (const scope of scopes) if (!this.#results.has(scope)) this.#run(scope, new Map())

    const [command, another] = this.#objects.parsed
    if (!command || another) return undefined
    command.isComplete &&= !this.#isLost && module.outline().isWhole && this.#hasFollowedAll()
    return command
  }

  #hasFollowedAll(): boolean {
    const { module } = this
    return module.statementsWith(TELLING_METHOD).every((statement) => {
      const code = module.textOf(statement)
      const methods = [...code.matchAll(TELLING_METHOD)].filter(({ index }) => code[index - 1] === '.')
      const missed = methods.filter(({ index, 0: name }) => !this.#followed.has(statement.start + index + name.length))
      // What was missed may lie in a string.
      const inCode = (): number => withoutText(code).split(/\.(?=add_|parse_)/).length - 1
      return missed.length === 0 || inCode() <= methods.length - missed.length
    })
  }

  /** Goes through a function, or the top level, and gives the object that it returns. */
  #run(scope: Statement | undefined, given: Variables): Handle | undefined {
    const variables = scope ? given : this.#globals
    const body = bodiesOf(this.module).get(scope) ?? []
    let watched = this.#watched(variables)
    const isWatched = (code: string): boolean => watched.some((name) => hasWord(code, name))
    if (!isWatched(this.module.text.slice(body[0]?.start, body.at(-1)?.end ?? 0)) && variables.size === 0)
      return undefined

    const returned = new Set<Handle>()
    this.#active.add(scope)
    for (const statement of body) {
      const code = this.module.textOf(statement)
      if (!isWatched(code) || /^(?:import|from|global)\s/.test(code)) continue
      if (statement.opens === 'def') this.#isLost ||= isWatched(defaultsIn(code))
      else if (isWatched(code.slice(0, code.search(/["'#]|$/))) || isWatched(withoutText(code))) {
        const handle = this.#execute({ statement, variables })
        if (handle) returned.add(handle)
        watched = this.#watched(variables)
      }
    }
    this.#active.delete(scope)
    // A function within this one sees its variables.
    for (const inner of scope && variables.size > 0 ? body : []) {
      if (inner.opens === 'def' && !this.#results.has(inner)) this.#run(inner, new Map(variables))
    }
    const [result] = returned
    if (returned.size > 1 || (result && scope && !this.#makers.has(nameOf(this.module, scope)) && given.size === 0))
      this.#isLost = true
    this.#results.set(scope, result)
    return result
  }

  /** The names that hold one of argparse's objects, or may make one. Only statements with such a name are parsed. */
  #watched(variables: Variables): string[] {
    const names = [...this.#constructors, ...this.#makers]
    for (const known of [variables, this.#globals]) known.forEach(({ handle }, name) => handle && names.push(name))
    return names
  }

  /** Gives the object that the statement returns, if any. */
  #execute(frame: Frame): Handle | undefined {
    const node = this.module.nodeOf(frame.statement)
    const [first, ...rest] = node.children
    const value = rest.at(-1)
    if (node.type === 'ExpressionStatement' && first && !value) return void this.#evaluate(first, frame)
    if (node.type === 'ReturnStatement' && value && rest.length === 1) return this.#evaluate(value, frame)
    const isPlain = node.type === 'AssignStatement' && rest.filter(({ type }) => type !== 'TypeDef').length === 2
    const name = isPlain && first ? dottedName(this.module, first) : undefined
    if (name === undefined || !first || !value) return void this.#letGo(node, frame)

    const handle = this.#evaluate(value, frame)
    const variables = name.includes('.') ? this.#globals : frame.variables
    const earlier = variables.get(name)
    // Which of two branches ran is not known.
    if (earlier?.handle && earlier.block !== frame.statement.parent) this.#isLost = true
    if (name.includes('.') && !earlier) this.#evaluate(first, frame)
    if (handle || !name.includes('.')) variables.set(name, { handle, block: frame.statement.parent })
    return undefined
  }

  #evaluate(node: PythonNode, frame: Frame): Handle | undefined {
    const name = dottedName(this.module, node)
    const variable = name === undefined ? undefined : (frame.variables.get(name) ?? this.#globals.get(name))
    if (variable) return variable.handle
    const call = callOf(this.module, node)
    if (call) return this.#call(call, frame)
    const [owner, , attribute] = node.children
    if (node.type === 'MemberExpression' && owner && attribute && isHarmless(this.module.textOf(attribute)))
      return void this.#evaluate(owner, frame)
    return void this.#letGo(node, frame)
  }

  /** Any object that stands among a node's children goes where it cannot be followed. */
  #letGo(node: PythonNode, frame: Frame): void {
    if (node.type === ERROR_NODE && !frame.statement.opens) this.#isLost = true
    for (const child of node.children) abandon(this.#evaluate(child, frame))
  }

  #call(call: Call, frame: Frame): Handle | undefined {
    const { callee, receiver, name = '' } = call
    if (this.#constructors.has(this.module.textOf(callee)))
      return this.#objects.newParser(call, this.#parentsOf(call, frame))
    const on = receiver && this.#evaluate(receiver, frame)
    if (on) {
      this.#followed.add(callee.end)
      if (call.node.children[1]?.children.some(({ type }) => type === ERROR_NODE)) abandon(on)
      return this.#objects.call(on, call, frame.statement, this.#parentsOf(call, frame))
    }
    const isOwn = !receiver || /^(?:self|cls)$/.test(this.module.textOf(receiver)) || this.#makers.has(name)
    const header = isOwn ? this.#functions.get(name) : undefined
    if (header && !call.isOpen && !this.#active.has(header) && this.#calls++ < MAX_CALLS)
      return this.#enter(header, call, frame)
    if (!receiver) abandon(this.#evaluate(callee, frame))
    for (const list of call.node.children.slice(1)) this.#letGo(list, frame)
    return undefined
  }

  /** Follows a call of one of the script's own functions. */
  #enter(header: Statement, { positional, keywords, receiver, name = '' }: Call, frame: Frame): Handle | undefined {
    const handed = [...positional.entries(), ...keywords].flatMap(([key, node]) => {
      const handle = this.#evaluate(node, frame)
      return handle ? [{ key, handle }] : []
    })
    const isInner = scopeOf(header)?.opens === 'def'
    if (handed.length === 0 && !isInner) {
      if (!this.#makers.has(name)) return undefined
      return this.#results.has(header) ? this.#results.get(header) : this.#run(header, new Map())
    }
    const parameters = parametersOf(this.module, header).filter((known) => !receiver || !/^(?:self|cls)$/.test(known))
    const variables: Variables = new Map(isInner ? frame.variables : [])
    for (const known of parameters) variables.set(known, { handle: undefined, block: header })
    for (const { key, handle } of handed) {
      const parameter = typeof key === 'number' ? parameters[key] : parameters.find((known) => known === key)
      if (parameter === undefined) abandon(handle)
      else variables.set(parameter, { handle, block: header })
    }
    return this.#run(header, variables)
  }

  #parentsOf({ keywords }: Call, frame: Frame): Handle[] | undefined {
    const list = keywords.get('parents')
    if (!list) return []
    if (list.type !== 'ArrayExpression') return undefined
    const parents = itemsOf(list).map(([item, more]) => (item && !more ? this.#evaluate(item, frame) : undefined))
    return parents.every((parent) => parent !== undefined) ? parents : undefined
  }
}

function abandon(handle: Handle | undefined): void {
  if (handle) handle.command.isComplete = false
}

const defaultsIn = (header: string): string =>
  withoutText(header)
    .match(/=[^,]*/g)
    ?.join() ?? ''

function hasWord(code: string, word: string): boolean {
  for (let at = code.indexOf(word); at >= 0; at = code.indexOf(word, at + 1)) {
    if (!/\w/.test(code.charAt(at - 1) + code.charAt(at + word.length))) return true
  }
  return false
}
