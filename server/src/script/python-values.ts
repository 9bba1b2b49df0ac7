import type { PythonModule } from './python'
import type { PythonNode } from './python-node'

export interface Call {
  node: PythonNode
  callee: PythonNode
  /** The last part of the callee's name: `add_argument` in `parser.add_argument(…)`. */
  name: string | undefined
  /** What stands before that part. */
  receiver: PythonNode | undefined
  positional: PythonNode[]
  keywords: Map<string, PythonNode>
  /** Whether `*args`, `**options` or a comprehension may bring further arguments. */
  isOpen: boolean
}

export function callOf(module: PythonModule, node: PythonNode): Call | undefined {
  const [callee, list] = node.children
  if (node.type !== 'CallExpression' || !callee || !list) return undefined
  const last = callee.type === 'MemberExpression' ? callee.children.at(-1) : callee
  const call: Call = {
    node,
    callee,
    name: last?.type === 'PropertyName' || last?.type === 'VariableName' ? module.textOf(last) : undefined,
    receiver: last?.type === 'PropertyName' ? callee.children[0] : undefined,
    positional: [],
    keywords: new Map(),
    isOpen: false,
  }
  for (const [first, second, value, more] of itemsOf(list)) {
    if (first && !second) call.positional.push(first)
    else if (first && second?.type === 'AssignOp' && value && !more) call.keywords.set(module.textOf(first), value)
    else call.isOpen = true
  }
  return call
}

/** What stands between a node's brackets, cut at the commas. */
export function itemsOf({ children }: PythonNode): PythonNode[][] {
  const items: PythonNode[][] = [[]]
  for (const child of children.slice(1, -1)) {
    if (child.type === ',') items.push([])
    else items.at(-1)?.push(child)
  }
  return items.filter((item) => item.length > 0)
}

/** `os.path.join`, for a name or a chain of attributes. */
export function dottedName(module: PythonModule, node: PythonNode): string | undefined {
  if (node.type !== 'VariableName' && node.type !== 'MemberExpression') return undefined
  const text = module.textOf(node).replace(/[\s\\]+/g, '')
  return /^[\p{ID_Continue}.]+$/u.test(text) ? text : undefined
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', '"': '"', "'": "'", '\n': '' }

/** The text of a string literal. Undefined for anything that is computed. */
export function stringOf(module: PythonModule, node: PythonNode | undefined): string | undefined {
  if (node?.type === 'ParenthesizedExpression') return stringOf(module, node.children[1])
  if (node?.type === 'ContinuedString') {
    const parts = node.children.map((part) => stringOf(module, part))
    return parts.includes(undefined) ? undefined : parts.join('')
  }
  if (node?.type !== 'String' && node?.type !== 'FormatString') return undefined
  if (node.children.length > 0) return undefined
  const [, prefix = '', , body] = /^(\w*)("""|'''|"|')([^]*)\2$/.exec(module.textOf(node)) ?? []
  if (body === undefined || !body.includes('\\') || /r/i.test(prefix)) return body
  return body.replace(/\\(?:x(\w\w)|u(\w{4})|([^]))/g, (escape, byte?: string, unit?: string, mark?: string) =>
    mark === undefined ? String.fromCharCode(parseInt(byte ?? unit ?? '', 16)) : (ESCAPES[mark] ?? escape),
  )
}
