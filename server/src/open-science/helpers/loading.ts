// Open-Science runs a helper's top level with few modules and built-ins. Only code that is sure to run is judged here.
import type { Span } from '../../core/diagnostic'
import { memoize } from '../../core/lazy'
import { ERROR_NODE, type PythonModule, descendants } from '../../script/python'
import type { PythonNode } from '../../script/python-node'
import { importsIn, isImport } from '../../script/python-imports'
import { namesBoundBy, topLevelNamesOf } from '../../script/python-names'
import { type Statement, withoutText } from '../../script/python-outline'
import { ALLOWED_MODULES, WITHHELD_BUILT_INS } from './sandbox'

export interface LoadFault extends Span {
  kind: 'import' | 'built-in'
  name: string
  /** The function that holds it, where the top level calls that function. */
  within?: string
  /** It stands in a `try` whose `except` names this exception, which does not exist there either. */
  uselessGuard?: string
}

type Setting = Pick<LoadFault, 'within' | 'uselessGuard'> & { bound: ReadonlySet<string> }

export const loadFaultsOf = memoize((module: PythonModule): LoadFault[] =>
  module.outline().isWhole ? new Loading(module).faults : [],
)

class Loading {
  readonly faults: LoadFault[] = []
  readonly #bodies = new Map<Statement | undefined, Statement[]>()
  readonly #entered = new Set<Statement>()
  readonly #globals: ReadonlySet<string>

  constructor(private readonly module: PythonModule) {
    for (const statement of module.outline().statements) {
      const body = this.#bodies.get(statement.parent)
      if (body) body.push(statement)
      else this.#bodies.set(statement.parent, [statement])
    }
    this.#globals = new Set(topLevelNamesOf(module).names.keys())
    this.#run(undefined, { bound: this.#globals })
  }

  #run(header: Statement | undefined, setting: Setting): void {
    const body = this.#bodies.get(header) ?? []
    for (const [index, statement] of body.entries()) {
      const { opens } = statement
      if (opens === 'try') this.#try(statement, body, index, setting)
      else if (!['elif', 'else', 'except', 'finally', 'match', 'case'].includes(opens ?? ''))
        this.#step(statement, setting)
      if (opens === 'class') this.#run(statement, { ...setting, bound: this.#boundIn(statement, setting.bound) })
      if (setting.within && opens !== 'def' && this.#has(statement, /^return\b/)) return
    }
  }

  #try(statement: Statement, siblings: Statement[], index: number, setting: Setting): void {
    const next = siblings[index + 1]
    if (next?.opens !== 'except') return this.#run(statement, setting)
    const caught = this.module.textOf(next).match(/(?<![\w.])\w+/g) ?? []
    const uselessGuard = caught.find((name) => WITHHELD_BUILT_INS.has(name) && !setting.bound.has(name))
    if (uselessGuard) this.#run(statement, { ...setting, uselessGuard })
  }

  #step(statement: Statement, { bound, ...where }: Setting): void {
    const { module } = this
    if (isImport(module, statement)) {
      for (const { module: name, start, end } of importsIn(module, statement))
        if (!ALLOWED_MODULES.has(name)) this.faults.push({ kind: 'import', name, start, end, ...where })
      return
    }
    const root = module.nodeOf(statement)
    if (descendants(root).some(({ type }) => type === ERROR_NODE)) return
    const waiting = [root]
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      const [callee] = node.children
      if (node.type === 'CallExpression' && callee?.type === 'VariableName') this.#call(module.textOf(callee), where)
      const name = node.type === 'VariableName' ? module.textOf(node) : ''
      if (WITHHELD_BUILT_INS.has(name) && !bound.has(name))
        this.faults.push({ kind: 'built-in', name, start: node.start, end: node.end, ...where })
      for (const part of evaluatedParts(node).toReversed()) waiting.push(part)
    }
  }

  /** A decorator may replace a function, and the body of a generator or a coroutine does not run when it is called. */
  #call(name: string, { uselessGuard }: Pick<Setting, 'uselessGuard'>): void {
    const header = topLevelNamesOf(this.module).names.get(name)?.statement
    if (header?.opens !== 'def' || header.parent || this.#entered.has(header)) return
    this.#entered.add(header)
    const top = this.#bodies.get(undefined) ?? []
    const isDecorated = this.module.text[top[top.indexOf(header) - 1]?.start ?? -1] === '@'
    if (isDecorated || this.#has(header, /^async\b|\byield\b/) || bindingsOf(this.module, name).length > 1) return
    const parameters = this.module.textOf(header).match(/\w+/g) ?? []
    const bound = this.#boundIn(header, [...this.#globals, ...parameters])
    this.#run(header, { bound, within: name, uselessGuard })
  }

  #below(header: Statement): Statement[] {
    return (this.#bodies.get(header) ?? []).flatMap((statement) => [statement, ...this.#below(statement)])
  }

  #has(statement: Statement, pattern: RegExp): boolean {
    return [statement, ...this.#below(statement)].some((each) => pattern.test(withoutText(this.module.textOf(each))))
  }

  #boundIn(header: Statement, outer: Iterable<string>): ReadonlySet<string> {
    const own = this.#below(header).flatMap((statement) => namesBoundBy(this.module, statement))
    return new Set([...outer, ...own.map(([name]) => name)])
  }
}

/** The children that are sure to be evaluated along with their node. Newer Pythons put off annotations. */
function evaluatedParts({ type, children }: PythonNode): PythonNode[] {
  const after = (mark: string): PythonNode[] => children.filter((_, at) => children[at - 1]?.type === mark)
  if (children.some((child) => child.type === 'for') && type !== 'ForStatement') return after('in').slice(0, 1)
  switch (type) {
    case 'LambdaExpression':
    case 'TypeDef':
    case 'TypeDefinition':
      return []
    case 'ParamList':
      return after('AssignOp')
    case 'ArgList':
      return children.filter((_, at) => children[at + 1]?.type !== 'AssignOp')
    case 'ConditionalExpression':
      return after('if')
    case 'AssertStatement':
      return after('assert')
    default:
      return children.some((child) => child.type === 'and' || child.type === 'or') ? children.slice(0, 1) : children
  }
}

/** The statements of the top level that give `name` a value. */
const bindingsOf = (module: PythonModule, name: string): Statement[] =>
  module
    .statementsWith(new RegExp(String.raw`\b${name}\b`, 'g'))
    .filter((statement) => namesBoundBy(module, statement).some(([bound]) => bound === name))

const PLAIN_VALUE =
  /^(?:Number|Boolean|None|(?:Format|Continued)?String|(?:Array|Dictionary|Set|Tuple)(?:Comprehension)?Expression)$/

/** Why the agent is sure not to be able to call `name`. */
export function exportProblem(module: PythonModule, name: string): 'absent' | 'not-callable' | undefined {
  const { names, isComplete } = topLevelNamesOf(module)
  if (!isComplete) return undefined
  if (!names.has(name)) return 'absent'
  const isPlain = (statement: Statement): boolean => {
    const { type, children } = module.nodeOf(statement)
    if (type === 'ImportStatement') return children[0]?.type === 'import'
    const isSingle = type === 'AssignStatement' && !children.some((child) => child.type === ',')
    return isSingle && children[0]?.type === 'VariableName' && PLAIN_VALUE.test(children.at(-1)?.type ?? '')
  }
  const bindings = bindingsOf(module, name)
  return bindings.length > 0 && bindings.every(isPlain) ? 'not-callable' : undefined
}
