import { isDeepStrictEqual } from 'node:util'
import type * as Yaml from 'yaml'
import type { Edit } from '../core/diagnostic'
import type { SkillDocument } from '../open-science/skill-document'
import { isMap, readYaml } from '../syntax/yaml-block'
import { yamlLibrary } from '../syntax/yaml-document'

const METADATA = 'metadata'

type Pair = Yaml.Pair<Yaml.ParsedNode, Yaml.ParsedNode | null>

/** A top-level key with its whole lines, and the comment lines just above them. */
interface Section {
  key: string
  pair: Pair
  lines: string[]
}

/**
 * Moves these top-level keys under `metadata`. Their lines are indented and otherwise kept, comments too. It gives no
 * edit unless the app's parser then reads every value as before.
 */
export function moveUnderMetadata({ source, block, entries }: SkillDocument, keys: readonly string[]): Edit[] {
  const before = Object.fromEntries(entries.map(({ key, value }) => [key, value]))
  const held = before[METADATA] ?? {}
  if (!block || keys.length === 0 || !isMap(held)) return []
  const text = source.slice(block).replace(/\r\n?/g, '\n')
  const { head, sections } = sectionsOf(text)
  const moved = sections.filter(({ key }) => keys.includes(key))
  const home = sections.find(({ key }) => key === METADATA)
  const anchor = home ?? moved[0]
  if (!anchor) return []

  const opening = home ? inBlockStyle(home) : [`${METADATA}:`]
  const indent = /^ +(?=[^\s#])/m.exec(opening.join('\n'))?.[0] ?? '  '
  const indented = moved.flatMap(({ lines }) => withoutBlankEnd(lines)).map((line) => line && indent + line)
  const filled = [...withoutBlankEnd(opening), ...indented, ...anchor.lines.slice(withoutBlankEnd(anchor.lines).length)]
  const rewritten = sections.flatMap((each) => (each === anchor ? filled : moved.includes(each) ? [] : each.lines))
  const after = [...head, ...rewritten].join(source.eol)

  const all = Object.entries(before)
  const expected = {
    ...Object.fromEntries(all.filter(([key]) => !keys.includes(key))),
    [METADATA]: { ...held, ...Object.fromEntries(all.filter(([key]) => keys.includes(key))) },
  }
  const reading = readYaml(after)
  return reading.kind === 'read' && isDeepStrictEqual(reading.value, expected) ? [source.replace(block, after)] : []
}

function sectionsOf(text: string): { head: string[]; sections: Section[] } {
  const { LineCounter, isMap: isMapNode, isScalar, parseDocument } = yamlLibrary()
  const lineCounter = new LineCounter()
  const { contents, errors } = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, lineCounter })
  const lines = text.split('\n')
  if (errors.length > 0 || !isMapNode(contents) || contents.flow) return { head: lines, sections: [] }
  const starts = contents.items.map(({ key }, index) => {
    let start = lineCounter.linePos(key.range[0]).line - 1
    // A comment above the first key speaks of the whole block.
    while (index > 0 && lines[start - 1]?.startsWith('#')) start--
    return start
  })
  return {
    head: lines.slice(0, starts[0]),
    sections: contents.items.map((pair, index) => ({
      key: isScalar(pair.key) ? String(pair.key.value) : '',
      pair,
      lines: lines.slice(starts[index], starts[index + 1]),
    })),
  }
}

/** A map in `{ … }` has no lines to add to, so it is written out. */
function inBlockStyle({ pair, lines }: Section): string[] {
  const { isMap: isMapNode, parseDocument } = yamlLibrary()
  if (!isMapNode(pair.value) || !pair.value.flow) return lines
  const document = parseDocument(lines.join('\n'), { schema: 'failsafe' })
  const map = document.get(METADATA, true)
  if (isMapNode(map)) map.flow = false
  return document
    .toString({ lineWidth: 0 })
    .replace(/^(metadata:)\s+\{\}/m, '$1')
    .split('\n')
}

const withoutBlankEnd = (lines: string[]): string[] => lines.slice(0, lines.findLastIndex((line) => line !== '') + 1)
