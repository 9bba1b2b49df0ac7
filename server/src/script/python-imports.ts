import type { Span } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import type { PythonModule } from './python'
import type { PythonNode } from './python-node'
import { type Statement, blocksAround, scopeOf } from './python-outline'

export interface ImportedName extends Span {
  /** `*` for everything. */
  name: string
  alias?: string
}

/** One module of an `import`, or the module of a `from … import`. The span marks the module's name. */
export interface PythonImport extends Span {
  /** As written: `os.path`, `.units` or `..`. */
  module: string
  /** The first part of the name, which is what gets installed. Empty for a relative import. */
  root: string
  alias?: string
  /** Undefined for a plain `import`. */
  names?: ImportedName[]
  statement: Statement
  /** Whether it runs when the module loads, and not inside a function or a class. */
  isTopLevel: boolean
  /** Whether it stands under a `try` or an `if`, so that the script may do without it. */
  isGuarded: boolean
}

const GUARDS = new Set(['try', 'except', 'if', 'elif', 'else'])

/** Parses the import statements, and nothing else. */
export const importsOf = memoize((module: PythonModule): PythonImport[] =>
  module
    .statementsWith(/\bimport\b/g)
    .filter((statement) => isImport(module, statement))
    .flatMap((statement) => importsIn(module, statement)),
)

export const isImport = (module: PythonModule, statement: Statement): boolean =>
  /^(?:import|from)\b/.test(module.textOf(statement))

export function importsIn(module: PythonModule, statement: Statement): PythonImport[] {
  const { type, children } = module.nodeOf(statement)
  const keyword = children.findIndex((child) => child.type === 'import')
  if (type !== 'ImportStatement' || keyword < 0) return []
  const isTopLevel = scopeOf(statement) === undefined
  const isGuarded = [...blocksAround(statement)].some(({ opens = '' }) => GUARDS.has(opens))
  const names = namesIn(module, children.slice(keyword + 1))
  return (keyword === 0 ? names : namesIn(module, children.slice(1, keyword))).map(({ name, alias, start, end }) => ({
    module: name,
    root: name.split('.')[0] ?? '',
    alias,
    names: keyword === 0 ? undefined : names,
    start,
    end,
    statement,
    isTopLevel,
    isGuarded,
  }))
}

function namesIn(module: PythonModule, nodes: PythonNode[]): ImportedName[] {
  const names: ImportedName[] = []
  let current: ImportedName | undefined
  for (const [index, node] of nodes.entries()) {
    if (node.type === ',') current = undefined
    if (!['VariableName', '.', 'Ellipsis', '*'].includes(node.type)) continue
    const text = module.textOf(node)
    if (!current) names.push((current = { name: text, start: node.start, end: node.end }))
    else if (nodes[index - 1]?.type === 'as') current.alias = text
    else [current.name, current.end] = [current.name + text, node.end]
  }
  return names
}

/** How a script writes a library's `member`, given its imports: `argparse.ArgumentParser`, or an alias. */
export function spellingsOf(module: PythonModule, library: string, member: string): string[] {
  return importsFrom(module, library).flatMap(({ alias, names }) => {
    if (!names) return `${alias ?? library}.${member}`
    return names.filter(({ name }) => name === member || name === '*').map((found) => found.alias ?? member)
  })
}

/** Parses only the imports that name the library. */
export const importsFrom = (module: PythonModule, library: string): PythonImport[] =>
  module
    .statementsWith(new RegExp(String.raw`\b${library}\b`, 'g'))
    .filter((statement) => isImport(module, statement))
    .flatMap((statement) => importsIn(module, statement))
    .filter((found) => found.module === library)
