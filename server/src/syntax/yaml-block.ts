import { FAILSAFE_SCHEMA, type State, YAMLException, dump, load } from 'js-yaml'
import type { Span } from '../core/diagnostic'

export const MAX_YAML_ALIASES = 100
export const MAX_YAML_NESTING = 64

export interface YamlEntry {
  key: string
  keySpan: Span
  /** A string, list, map or null: the failsafe schema knows nothing else. */
  value: unknown
  /** Empty, just after the colon, where no value is written. */
  valueSpan: Span
}

export interface YamlNode extends Span {
  value: unknown
  children: YamlNode[]
}

type Trouble = 'unclosed' | 'repeated-key' | 'indentation'

export type YamlReading =
  | { kind: 'read'; value: unknown; entries: YamlEntry[]; root?: YamlNode }
  | { kind: 'broken'; reason: string; offset: number; trouble?: Trouble; alias?: string }
  | { kind: 'past-limit'; limit: string }

class PastLimit extends Error {}

interface OpenNode extends YamlNode {
  followsColon: boolean
  children: OpenNode[]
}

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/**
 * Reads `span` of `text` with the app's own parser and schema. Positions come from that parser's events,
 * so they cannot disagree with the values, as a second parser's would.
 */
export function readYaml(text: string, span: Span = { start: 0, end: text.length }): YamlReading {
  const base = text[span.start] === '\uFEFF' ? span.start + 1 : span.start
  const yaml = text.slice(base, span.end)
  const top: OpenNode = { start: 0, end: 0, value: null, children: [], followsColon: false }
  const open = [top]
  let aliases = 0

  function listener(event: string, { position, result }: State): void {
    const offset = base + Math.min(position, yaml.length)
    if (event === 'open') {
      if (open.length > MAX_YAML_NESTING) throw new PastLimit(`${MAX_YAML_NESTING} levels of nesting`)
      open.push({ start: offset, end: offset, value: null, children: [], followsColon: false })
      return
    }
    const node = open.pop() ?? top
    const siblings = open.at(-1)?.children ?? []
    const previous = siblings.at(-1)
    node.followsColon =
      previous !== undefined && (text[previous.end] === ':' || /^\s*:/.test(text.slice(previous.end, node.start)))
    node.value = result
    const { start, end } = trimmed(text, node.start, offset)
    node.start = start
    node.end = end
    if (text[node.start] === '*' && node.children.length === 0 && ++aliases > MAX_YAML_ALIASES) {
      throw new PastLimit(`${MAX_YAML_ALIASES} aliases`)
    }
    // The parser tries a lone value as a key first, which wraps it in a second node.
    const [only] = node.children
    if (only && node.children.length === 1 && only.value === result) {
      node.children = only.children
      node.end = only.end
    }
    siblings.push(node)
  }

  try {
    const value = load(yaml, { schema: FAILSAFE_SCHEMA, listener })
    const [root] = top.children
    return { kind: 'read', value, root, entries: root && isMap(value) ? entriesOf(root, value) : [] }
  } catch (error) {
    if (error instanceof PastLimit) return { kind: 'past-limit', limit: error.message }
    if (!(error instanceof YAMLException)) throw error
    const position = (error.mark as YAMLException['mark'] | undefined)?.position ?? 0
    return { kind: 'broken', reason: error.reason, offset: base + Math.min(position, yaml.length), ...troubleIn(error) }
  }
}

const TROUBLES: [Trouble, RegExp][] = [
  ['unclosed', /^unexpected end/],
  ['repeated-key', /duplicated/],
  ['indentation', /indent|mapping entry/],
]

/** The errors of js-yaml have no codes, so its wording is read here and nowhere else. Its version is pinned. */
const troubleIn = ({ reason }: YAMLException): { trouble?: Trouble; alias?: string } => ({
  trouble: TROUBLES.find(([, wording]) => wording.test(reason))?.[0],
  alias: /^unidentified alias "(.+)"$/.exec(reason)?.[1],
})

function trimmed(text: string, from: number, to: number): Span {
  let start = from
  for (let inComment = false; start < to; start++) {
    const character = text.charAt(start)
    if (character === '#') inComment = true
    else if (character === '\n' || character === '\r') inComment = false
    else if (!inComment && character !== ' ' && character !== '\t') break
  }
  if (start === to) return { start: from, end: from }
  let end = to
  while (' \t\r\n'.includes(text.charAt(end - 1))) end--
  return { start, end }
}

function entriesOf(root: OpenNode, map: Record<string, unknown>): YamlEntry[] {
  const entries: YamlEntry[] = []
  root.children.forEach((node, index) => {
    const key = node.value
    if (node.followsColon || typeof key !== 'string' || !Object.hasOwn(map, key)) return
    const next = root.children[index + 1]
    const { start, end } = next?.followsColon ? next : { start: node.end, end: node.end }
    entries.push({ key, keySpan: { start: node.start, end: node.end }, value: map[key], valueSpan: { start, end } })
  })
  return entries
}

/** Wraps text in the quotes that need the fewest escapes. Line breaks fold as they do without quotes. */
export function quoteYaml(raw: string): string {
  if (/["\\]/.test(raw) && !raw.includes("'")) return `'${raw}'`
  return `"${raw.replace(/["\\]/g, '\\$&')}"`
}

/** On one line, and quoted where some host's YAML would take the text for a number, a date or a truth value. */
export const yamlScalar = (text: string): string =>
  dump(text, { quotingType: '"', lineWidth: -1, forceQuotes: text.includes('\n') }).trimEnd()
