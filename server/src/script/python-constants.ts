import type { PythonModule } from './python'
import type { PythonNode } from './python-node'
import { scopeOf, withoutText } from './python-outline'
import { callOf, itemsOf, stringOf } from './python-values'

const MAX_DEPTH = 8
const MAX_RANGE = 1000

/** What a name at the top level was set to, where nothing sets it again, changes it or hands it to unknown code. */
export function constantOf(module: PythonModule, node: PythonNode): PythonNode | undefined {
  const name = module.textOf(node)
  if (node.type !== 'VariableName' || !/^\w+$/.test(name)) return undefined
  const [first, ...others] = module.statementsWith(new RegExp(String.raw`\b${name}\b`, 'g')).filter((statement) => {
    const code = withoutText(module.textOf(statement))
    return code.replace(readingOf(name), '').split(/\W+/).includes(name)
  })
  if (!first || others.length > 0 || first.parent || scopeOf(first)) return undefined
  const { type, children } = module.nodeOf(first)
  return type === 'AssignStatement' && children[0] && module.textOf(children[0]) === name ? children.at(-1) : undefined
}

/** The uses of a name that cannot change what it holds. */
const readingOf = (name: string): RegExp =>
  new RegExp(
    String.raw`(?:^@|\bin\s+|\b(?:choices|context_settings)\s*=\s*|\b(?:list|tuple|set|sorted|len|join|enumerate|Choice)\(\s*)${name}\b|\b${name}(?:\.(?:keys|values|items|get|index|copy)\(|\[[^[\]]*\](?!\s*=[^=]))`,
    'g',
  )

export const integerOf = (module: PythonModule, node: PythonNode | undefined): number | undefined =>
  node && /^-?\d+$/.test(module.textOf(node)) ? Number(module.textOf(node)) : undefined

/** The strings or whole numbers in a collection, where the source spells them all out. */
export function membersOf(
  module: PythonModule,
  node: PythonNode | undefined,
  depth = 0,
): (string | number)[] | undefined {
  if (!node || depth > MAX_DEPTH) return undefined
  if (node.type === 'VariableName') return membersOf(module, constantOf(module, node), depth + 1)
  if (/^(?:Array|Tuple|Set|Dictionary)Expression$/.test(node.type)) {
    const members = itemsOf(node).map(([first, second]) =>
      second && second.type !== ':' ? undefined : (stringOf(module, first) ?? integerOf(module, first)),
    )
    return members.every((member) => member !== undefined) ? members : undefined
  }
  const call = callOf(module, node)
  if (!call || call.isOpen) return undefined
  if (call.receiver) return call.name === 'keys' ? membersOf(module, call.receiver, depth + 1) : undefined
  if (/^(?:list|tuple|set|frozenset|sorted)$/.test(call.name ?? ''))
    return membersOf(module, call.positional[0], depth + 1)
  const bounds = call.name === 'range' ? call.positional.map((bound) => integerOf(module, bound)) : []
  const [from, to] = bounds.length === 1 ? [0, bounds[0]] : bounds
  if (from === undefined || to === undefined || bounds.length > 2 || to - from > MAX_RANGE) return undefined
  return Array.from({ length: to - from }, (_, index) => from + index)
}
