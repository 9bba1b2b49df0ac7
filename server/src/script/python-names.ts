import type { Span } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import type { PythonModule } from './python'
import { importsIn, isImport } from './python-imports'
import { type Statement, scopeOf, withoutText } from './python-outline'

export interface TopLevelName extends Span {
  kind: 'function' | 'class' | 'variable' | 'import'
  statement: Statement
}

export interface TopLevelNames {
  /** Where each is first bound. */
  names: Map<string, TopLevelName>
  /** False where the module may have further names, as through `import *` or `globals()`. */
  isComplete: boolean
}

const NAME = /[\p{ID_Start}_]\p{ID_Continue}*/gu
const DEFINED = /(?<=^(?:async\s+)?(?:def|class)\s+)\p{ID_Continue}+/u
/** What stands left of the last `=` of `a = b, c = …` or `a: int = …`, and the names after `for`, `as` and so on. */
const TARGETS =
  /^(?:[\p{ID_Continue}\s,()[\]*]+(?::[^=]+)?=(?!=))+(?<!\w\([^)]*)|^(?:async\s+)?for\b.*?\bin\b|^(?:case|global)\b.*|^type\s+\S+|\bas\s+(?:\([^)]*|\S+)|\p{ID_Continue}+\s*:=/gsu
const MAKES_NAMES = /\b(?:globals|vars|locals|exec)\s*\(|\bsys\.modules\b/

/** The names that `from module import …` can take. In doubt, a name counts as one of them. */
export const topLevelNamesOf = memoize((module: PythonModule): TopLevelNames => {
  const { statements, isWhole } = module.outline()
  const names = new Map<string, TopLevelName>()
  for (const statement of statements) {
    if (scopeOf(statement) && !module.text.startsWith('global ', statement.start)) continue
    for (const [name, found] of namesBoundBy(module, statement)) if (!names.has(name)) names.set(name, found)
  }
  const isOpen = names.has('*') || names.has('__getattr__') || MAKES_NAMES.test(module.text)
  return { names, isComplete: isWhole && !isOpen }
})

export function namesBoundBy(module: PythonModule, statement: Statement): [string, TopLevelName][] {
  const code = module.textOf(statement)
  const at = (name: string, index: number, kind: TopLevelName['kind']): [string, TopLevelName] => {
    const start = statement.start + index
    return [name, { start, end: start + name.length, kind, statement }]
  }
  if (statement.opens === 'def' || statement.opens === 'class') {
    const match = DEFINED.exec(code)
    return match ? [at(match[0], match.index, statement.opens === 'def' ? 'function' : 'class')] : []
  }
  if (isImport(module, statement)) {
    return importsIn(module, statement)
      .flatMap((found) => found.names ?? [{ ...found, name: found.root }])
      .map(({ name, alias, start, end }) => [alias ?? name, { start, end, kind: 'import', statement }])
  }
  const targets = withoutText(code.slice(0, 400)).match(TARGETS) ?? []
  return (targets.join(' ').match(NAME) ?? []).map((name) => at(name, code.indexOf(name), 'variable'))
}
