import schema from '../../../schemas/skill-frontmatter.schema.json'
import type { Span } from '../core/diagnostic'
import { capitalize, listOf } from '../core/phrases'
import { HOSTS, TARGETS } from '../core/target'
import { findFences } from '../syntax/fence'

export interface Field {
  description: string
  type?: string | string[]
  enum?: string[]
  examples?: unknown[]
}

export const FIELDS: ReadonlyMap<string, Field> = new Map(Object.entries(schema.properties))

/** "Read by Open-Science and Codex." */
export function readersOf(key: string): string {
  const labels = TARGETS.flatMap((target) => (HOSTS[target].fields.includes(key) ? HOSTS[target].label : []))
  return capitalize(`read by ${labels.length === TARGETS.length ? 'every host' : listOf(labels)}.`)
}

/** The frontmatter. While its closing line is not typed yet, it is taken to reach the first heading. */
export function blockOf(text: string): Span | undefined {
  const { block, bodyStart, fault } = findFences(text)
  if (block || fault?.kind !== 'unclosed') return block
  const heading = text.slice(bodyStart).search(/[\r\n]#/)
  return { start: bodyStart, end: heading < 0 ? text.length : bodyStart + heading }
}

export interface KeyLine {
  key: string
  keySpan: Span
  /** From the key to the end of its value. */
  span: Span
}

/** The top-level keys, found from the lines alone, so that they hold while the YAML is broken. */
export function keyLinesIn(text: string, block: Span): KeyLine[] {
  const matches = [...text.slice(block.start, block.end).matchAll(/^(["']?)(\w[\w-]*)\1(?=[ \t]*:)/gm)]
  return matches.map(({ index, 0: written, 2: key = '' }, place) => {
    const start = block.start + index
    const next = block.start + (matches[place + 1]?.index ?? block.end - block.start)
    const end = start + text.slice(start, next).trimEnd().length
    return { key, keySpan: { start, end: start + written.length }, span: { start, end } }
  })
}

export const holds = ({ start, end }: Span, offset: number): boolean => start <= offset && offset <= end
