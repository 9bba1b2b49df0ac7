// The paths that a script builds from its own location. Other paths start from the working folder, which is unknown.
import { posix } from 'node:path'
import type { Span } from '../core/diagnostic'
import type { TreeFile } from '../files/tree-file'
import { depthOf, parentOf } from '../files/paths'
import { type PythonModule, isPython, pythonOf } from '../script/python'
import type { PythonNode } from '../script/python-node'
import { blocksAround } from '../script/python-outline'
import { callOf, stringOf } from '../script/python-values'

export interface Reach {
  span: Span
  /** Normalized, and relative to the Skill's root. */
  target: string
  /** The script makes it, tests whether it exists, or only tries it: under `try`, or in a list of places. */
  isOptional?: boolean
  /** The script imports code from there. */
  isImport?: boolean
}

export function reachesOf(path: string, file: TreeFile): Reach[] {
  const { text } = file.decode()
  if (isPython(path)) return mayClimbOut(path, text) ? pythonReaches(path, pythonOf(file)) : []
  if (!text.includes('..')) return []
  return /\.(?:[cm]?js|ts)$/.test(path) ? moduleReaches(path, text) : shellReaches(path, text)
}

const join = (...parts: string[]): string => posix.join(...parts).replace(/\/$/, '')

/** Spares the parser the many scripts that only look for a file beside them. */
function mayClimbOut(path: string, text: string): boolean {
  if (!text.includes('__file__')) return false
  const climbs = text.match(/\.parent\b(?!\.mkdir)|\bdirname\(|\bpardir\b|["'/]\.\.(?=["'/])/g)?.length ?? 0
  return climbs > depthOf(path) + 1 || text.includes('.parents[')
}

const SAME_PATH = new Set([
  'Path',
  'PurePath',
  'str',
  'abspath',
  'realpath',
  'normpath',
  'resolve',
  'absolute',
  'fspath',
])
const JOINS = new Set(['join', 'joinpath'])

function pythonReaches(path: string, module: PythonModule): Reach[] {
  const known = new Map([['__file__', path]])
  const reaches: Reach[] = []

  function joined(base: PythonNode | undefined, parts: PythonNode[]): string | undefined {
    let value = valueOf(base)
    for (const part of parts) {
      const text = /^os(\.path)?\.pardir$/.test(module.textOf(part)) ? '..' : stringOf(module, part)
      if (value === undefined || text === undefined || text.startsWith('/')) return undefined
      value = join(value, text)
    }
    return value
  }

  function valueOf(node: PythonNode | undefined): string | undefined {
    if (!node) return undefined
    const [first, second, third] = node.children
    if (node.type === 'VariableName') return known.get(module.textOf(node))
    if (node.type === 'ParenthesizedExpression') return valueOf(second)
    if (node.type === 'BinaryExpression')
      return second && third && module.textOf(second) === '/' ? joined(first, [third]) : undefined
    if (node.type === 'MemberExpression') {
      const index = /\.parents\[(\d)\]$/.exec(module.textOf(node))?.[1]
      if (index !== undefined) return above(valueOf(first?.children[0]), Number(index) + 1)
      return third && module.textOf(third) === 'parent' ? above(valueOf(first), 1) : undefined
    }
    const call = callOf(module, node)
    if (!call?.name || call.isOpen) return undefined
    const isFunction = !call.receiver || /^(?:os|os\.path|osp|path|pathlib)$/.test(module.textOf(call.receiver))
    const [base, ...parts] = isFunction ? call.positional : [call.receiver, ...call.positional]
    if (call.name === 'dirname') return above(valueOf(base), 1)
    return SAME_PATH.has(call.name) || JOINS.has(call.name) ? joined(base, parts as PythonNode[]) : undefined
  }

  function visit(node: PythonNode, use: Pick<Reach, 'isOptional' | 'isImport'>): void {
    const target = valueOf(node)
    if (target !== undefined) reaches.push({ span: { start: node.start, end: node.end }, target, ...use })
    else
      for (const child of node.children)
        visit(child, /^(?:Array|Tuple)Expression$/.test(node.type) ? { ...use, isOptional: true } : use)
  }

  for (const statement of module.outline().statements) {
    const names = module.textOf(statement).match(/\w+/g) ?? []
    if (!names.some((name) => known.has(name))) continue
    const node = module.nodeOf(statement)
    const blocks = [...blocksAround(statement)].map(({ opens }) => opens)
    const isOptional =
      blocks.includes('try') || names.some((name) => /^(?:exists|is_?file|is_?dir|mkdir|makedirs)$/.test(name))
    const use = { isOptional, isImport: module.textOf(statement).startsWith('sys.path') }
    const [variable] = node.children
    const value = node.children.at(-1)
    const isAssignment = node.type === 'AssignStatement' && variable?.type === 'VariableName' && value
    if (!isAssignment) {
      visit(node, use)
      continue
    }
    // A loop that climbs is a search, and may stop anywhere.
    const isInLoop = blocks.includes('for') || blocks.includes('while')
    if (!isInLoop || !known.has(module.textOf(variable))) visit(value, use)
    const target = isInLoop ? undefined : valueOf(value)
    if (target === undefined) known.delete(module.textOf(variable))
    else known.set(module.textOf(variable), target)
  }
  return reaches
}

const above = (path: string | undefined, levels: number): string | undefined =>
  path === undefined ? undefined : join(path, '../'.repeat(levels))

const OWN_FOLDER = String.raw`\$\(dirname (?:-- )?"?\$(?:0|\{0\}|\{?BASH_SOURCE(?:\[0\])?\}?)"?\)|\$\{(?:0|BASH_SOURCE(?:\[0\])?)%/\*\}`
const SHELL_PATH = new RegExp(String.raw`(?:${OWN_FOLDER}|\$\{(\w+)\}|\$(\w+))(?:"?(/[\w./-]*))?`, 'g')
/** `HERE="$(cd "…" && pwd)"` and `HERE=…` both leave the variable with the one path that they name. */
const SHELL_ASSIGNMENT = /^\s*(?:(?:export|readonly|local) )?(\w+)="?(?:\$\( ?(?:cd|realpath|readlink -f) (?:-- )?"?)?$/

function shellReaches(path: string, text: string): Reach[] {
  const known = new Map<string, string>()
  const [once, reassigned] = [new Set<string>(), new Set<string>()]
  for (const [, name = ''] of text.matchAll(/^[ \t]*(?:[a-z]+ )?(\w+)=/gm))
    (once.has(name) ? reassigned : once).add(name)
  const reaches: Reach[] = []
  for (const { 0: line, index: lineStart } of text.matchAll(/^[ \t]*[^#\s].*/gm)) {
    for (const { 0: whole, 1: braced, 2: plain, 3: tail = '', index } of line.matchAll(SHELL_PATH)) {
      const variable = braced ?? plain
      const base = variable === undefined ? parentOf(path) : known.get(variable)
      if (base === undefined) continue
      const target = join(base || '.', `.${tail}`)
      const assigned = SHELL_ASSIGNMENT.exec(line.slice(0, Math.min(index, 100)))?.[1]
      if (assigned !== undefined && !reassigned.has(assigned)) known.set(assigned, target)
      reaches.push({
        span: { start: lineStart + index, end: lineStart + index + whole.length },
        target,
        isOptional: /(?:-[defrx]|mkdir(?: -p)?) "?$/.test(line.slice(Math.max(index - 10, 0), index)),
      })
    }
  }
  return reaches
}

const RELATIVE_MODULE =
  /(?<=^(?:import|export|const|let|var|\})[^'"`\n]{0,200}(?:from |require\(|import )['"])\.\.\/[^'"\n]{1,300}/gm

const moduleReaches = (path: string, text: string): Reach[] =>
  [...text.matchAll(RELATIVE_MODULE)].map(({ 0: written, index }) => ({
    span: { start: index, end: index + written.length },
    target: join(path, '..', written),
    isImport: true,
  }))
