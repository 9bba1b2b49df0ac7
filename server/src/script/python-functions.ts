import { memoize } from '../core/lazy'
import type { PythonModule } from './python'
import { type Statement, scopeOf } from './python-outline'
import { itemsOf } from './python-values'

/** The name after `def` or `class`. */
export const nameOf = (module: PythonModule, header: Statement): string =>
  /(?:def|class)\s+(\p{ID_Continue}+)/u.exec(module.textOf(header))?.[1] ?? ''

/** The statements of each function and class, and under `undefined` those of the top level. */
export const bodiesOf = memoize((module: PythonModule): Map<Statement | undefined, Statement[]> => {
  const bodies = new Map<Statement | undefined, Statement[]>()
  for (const statement of module.outline().statements) {
    const scope = scopeOf(statement)
    const body = bodies.get(scope)
    if (body) body.push(statement)
    else bodies.set(scope, [statement])
  }
  return bodies
})

/** A function's parameters in order, up to the first that is not an ordinary one. */
export function parametersOf(module: PythonModule, header: Statement): string[] {
  const list = module.nodeOf(header).children.find(({ type }) => type === 'ParamList')
  const names: string[] = []
  for (const [first] of list ? itemsOf(list) : []) {
    if (first?.type !== 'VariableName') break
    names.push(module.textOf(first))
  }
  return names
}
