import type { Span } from '../core/diagnostic'
import { lazy, memoize } from '../core/lazy'
import type { TreeFile } from '../files/tree-file'
import { pythonParser } from './parsers'
import type { PythonNode } from './python-node'
import { type Statement, outlineOf } from './python-outline'
import { readPlainStatement } from './python-plain'

/** The parser marks 1 valid file in 100 with these, so they are a reason to say nothing, and never a fault. */
export const ERROR_NODE = '⚠'

/** Python source that is parsed as far as it is asked about, and once. Nothing in it is ever run. */
export class PythonModule {
  readonly outline = lazy(() => outlineOf(this.text))

  /** The whole syntax tree. This is slow: prefer `statementsWith` and `nodeOf`. */
  readonly tree = lazy(() => parse(this.text, 0))

  readonly #nodes = new Map<Statement, PythonNode>()

  constructor(readonly text: string) {}

  /** A statement's syntax tree. A header gets an empty body, and a decorator is read as the expression after `@`. */
  nodeOf(statement: Statement): PythonNode {
    const node = this.#nodes.get(statement) ?? this.#parse(statement)
    this.#nodes.set(statement, node)
    return node
  }

  #parse(statement: Statement): PythonNode {
    const start = statement.start + (this.text[statement.start] === '@' ? 1 : 0)
    const code = this.text.slice(start, statement.end)
    const plain = statement.opens ? undefined : readPlainStatement(code, start)
    if (plain) return plain
    const header = statement.opens === 'elif' ? code.replace('elif', 'if  ') : code
    const script = parse(statement.opens ? `${header}pass\n` : `${code}\n`, start)
    const [only, another] = script.children
    return only && !another ? only : script
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end)
  }

  /** The statements in which `pattern` matches, in order. It needs the `g` flag, and also matches inside strings. */
  statementsWith(pattern: RegExp): Statement[] {
    const found: Statement[] = []
    let next = 0
    for (const { index } of this.text.matchAll(pattern)) {
      const { statements } = this.outline()
      while ((statements[next]?.end ?? Infinity) <= index) next++
      const statement = statements[next]
      if (statement && statement.start <= index && found.at(-1) !== statement) found.push(statement)
    }
    return found
  }
}

/** A file's module, kept until the file changes. Its offsets are those of the file's `SourceText`. */
export const pythonOf = memoize((file: TreeFile) => new PythonModule(file.decode().text))

export const isPython = (path: string): boolean => path.endsWith('.py')

function parse(code: string, offset: number): PythonNode {
  // The parser does not know a continued line that ends in CRLF.
  const cursor = pythonParser().parse(code.replaceAll('\\\r\n', ' \\\n')).cursor()
  const here = (): PythonNode => ({
    type: cursor.name,
    start: cursor.from + offset,
    end: cursor.to + offset,
    children: [],
  })
  const root = here()
  const parents = [root]
  if (!cursor.firstChild()) return root
  for (;;) {
    const node = here()
    if (node.type !== 'Comment' && node.type !== 'Escape') parents.at(-1)?.children.push(node)
    if (cursor.firstChild()) parents.push(node)
    else while (!cursor.nextSibling()) if (!cursor.parent() || !parents.pop()) return root
  }
}

/** A node and all below it, in the order of the text. */
export function descendants(root: PythonNode): PythonNode[] {
  const nodes: PythonNode[] = []
  const waiting = [root]
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node)
    for (const child of node.children.toReversed()) waiting.push(child)
  }
  return nodes
}
