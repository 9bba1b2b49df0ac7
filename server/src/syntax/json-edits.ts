import type { Edit, Span } from '../core/diagnostic'
import { type JsonDocument, type JsonNode, type JsonPath, keyOf, propertiesOf, spanOf, tokensOf } from './json'

// These touch only the member that they are about. The library's own `modify` also reformats its neighbours.

function indentAt({ source }: JsonDocument, offset: number): string {
  return /^[ \t]*/.exec(source.slice(source.lineAt(offset)))?.[0] ?? ''
}

const isOnOneLine = ({ source }: JsonDocument, span: Span): boolean => source.lineAt(span.start).end >= span.end

function render(document: JsonDocument, value: unknown, indent: string): string {
  const first = document.root?.children?.[0]
  const unit = (first && indentAt(document, first.offset)) || '  '
  const isFlatList = Array.isArray(value) && value.every((item) => typeof item !== 'object')
  if (isFlatList) return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`
  return JSON.stringify(value, null, unit).replaceAll('\n', document.source.eol + indent)
}

/** Sets the value at `path`, adding its key and any missing parents. A list index past the end appends. */
export function setValue(document: JsonDocument, path: JsonPath, value: unknown): Edit[] {
  const { source } = document
  const node = document.node(path)
  if (node) return [source.replace(spanOf(node), render(document, value, indentAt(document, node.offset)))]
  const step = path.at(-1)
  if (step === undefined) return []
  const parent = document.node(path.slice(0, -1))
  if (parent?.type !== (typeof step === 'number' ? 'array' : 'object')) {
    return setValue(document, path.slice(0, -1), typeof step === 'number' ? [value] : { [step]: value })
  }
  const last = parent.children?.at(-1)
  if (!last) return setValue(document, path.slice(0, -1), typeof step === 'number' ? [value] : { [step]: value })
  const indent = indentAt(document, last.offset)
  const member = (typeof step === 'number' ? '' : `${JSON.stringify(step)}: `) + render(document, value, indent)
  const gap = isOnOneLine(document, spanOf(parent)) ? ' ' : source.eol + indent
  return [source.insert(spanOf(last).end, `,${gap}${member}`)]
}

/** Adds the key at `path` before the first of the `later` keys that its object has, or else last. */
export function addKey(document: JsonDocument, path: JsonPath, value: unknown, later: readonly string[]): Edit[] {
  const parent = document.node(path.slice(0, -1))
  const next = propertiesOf(parent).find((property) => later.includes(keyOf(property)))
  if (!parent || !next) return setValue(document, path, value)
  const indent = indentAt(document, next.offset)
  const gap = isOnOneLine(document, spanOf(parent)) ? ' ' : document.source.eol + indent
  return [
    document.source.insert(next.offset, `${JSON.stringify(path.at(-1))}: ${render(document, value, indent)},${gap}`),
  ]
}

export const renameKey = (document: JsonDocument, path: JsonPath, key: string): Edit[] => [
  document.source.replace(document.keySpan(path), JSON.stringify(key)),
]

export function removeValue(document: JsonDocument, path: JsonPath): Edit[] {
  const node = document.node(path)
  return node ? removeMember(document, node.parent?.type === 'property' ? node.parent : node) : []
}

/** Removes a property or a list item, with one comma. */
export function removeMember({ source }: JsonDocument, member: JsonNode): Edit[] {
  const siblings = member.parent?.children ?? []
  const index = siblings.indexOf(member)
  const [previous, next] = [siblings[index - 1], siblings[index + 1]]
  const { start, end } = spanOf(member)
  if (next) return [source.replace({ start, end: next.offset }, '')]
  if (previous) return [source.replace({ start: spanOf(previous).end, end }, '')]
  const parent = spanOf(member.parent ?? member)
  const hasComments = [...tokensOf(source.slice(parent))].some(({ text }) => text.startsWith('/'))
  return [source.replace(hasComments ? { start, end } : { start: parent.start + 1, end: parent.end - 1 }, '')]
}
