import type { Span } from '../core/diagnostic'
import { quote } from '../core/phrases'
import { type YamlEntry, type YamlReading, isMap, readYaml } from './yaml-block'
import { type Repair, type YamlFault, repair, withChanges } from './yaml-fault'
import { controlCharacterFault, indentedKeyFault, separatorFault, strayLineFault, tabFault } from './yaml-layout-faults'
import { type Stanza, indentOf, isBlankOrComment, keyOf, stanzasOf, tighten } from './yaml-lines'
import { valueFault } from './yaml-value-faults'

export interface Diagnosis {
  faults: YamlFault[]
  /** What a forgiving host would still read: each key alone, and a broken value as plain text. */
  entries: YamlEntry[]
}

const MAX_FAULTS = 20
/** A quoted value may run over this many lines that start in the first column. */
const MAX_QUOTED_STANZAS = 20

/**
 * Finds the causes of a block that the parser refuses. Its own message and position mislead (an unquoted colon
 * is "bad indentation"), so each key is read alone, and the ones that fail are looked at.
 */
export function diagnoseYaml(text: string, block: Span, topLevelKeys: ReadonlySet<string>): Diagnosis {
  const stanzas = joinQuotedLines(text, stanzasOf(text, block))
  const faults: YamlFault[] = []
  const entries: YamlEntry[] = []
  const seen = new Map<string, Stanza>()

  for (let index = 0; index < stanzas.length && faults.length < MAX_FAULTS; index++) {
    const stanza = stanzas[index] as Stanza
    const keyed = keyOf(stanza.head)
    if (!keyed) {
      const separator = separatorFault(stanza.head)
      const strays = separator ? [] : straysFrom(stanzas, index)
      const fault = separator ?? strayLineFault(text, strays, stanzas[index - 1])
      if (fault) faults.push(fault)
      if (separator && text[separator.span.start] === ':') entries.push(entryAround(text, stanza, separator.span))
      // Past text that the block ran on into, nothing is meant as YAML.
      if (
        strays.length > 0 &&
        /[\r\n]\s*[\r\n#]/.test(text.slice(stanzas[index - 1]?.end, stanza.start).replaceAll('\r\n', '\n'))
      )
        break
      index += Math.max(strays.length - 1, 0)
      continue
    }

    const reading = readAlone(text, block, stanza)
    const valueSpan = tighten(text, { start: keyed.valueStart, end: stanza.end })
    const isMapping = valueSpan.start > stanza.head.end && keyed.key !== 'description'
    const asText = {
      ...keyed,
      valueSpan,
      value: isMapping ? {} : text.slice(valueSpan.start, valueSpan.end).replace(/\s+/g, ' '),
    }
    entries.push(...(reading.kind === 'read' ? reading.entries : [asText]))

    const earlier = seen.get(keyed.key)
    seen.set(keyed.key, stanza)
    if (earlier) faults.push(repeatedKeyFault(text, keyed, [earlier, stanza], stanzas[index - 1] ?? earlier))
    else if (reading.kind === 'broken') faults.push(stanzaFault(text, stanza, reading, topLevelKeys))
    else if (indentOf(stanza.head) > 0 && stanzas.length > 1) faults.push(indentedKeyFault(stanza.head))
  }
  return { faults, entries }
}

/** For a colon with no ordinary space after it, which a host that reads line by line accepts. */
function entryAround(text: string, stanza: Stanza, colon: Span): YamlEntry {
  const keySpan = { start: stanza.start, end: colon.start }
  const valueSpan = tighten(text, { start: colon.end, end: stanza.end })
  const value = text.slice(valueSpan.start, valueSpan.end).replace(/\s+/g, ' ')
  return { key: text.slice(keySpan.start, keySpan.end), keySpan, valueSpan, value }
}

function straysFrom(stanzas: Stanza[], index: number): Stanza[] {
  const end = stanzas.findIndex(({ head }, at) => at > index && (keyOf(head) ?? separatorFault(head)))
  return stanzas.slice(index, end < 0 ? undefined : end)
}

function joinQuotedLines(text: string, stanzas: Stanza[]): Stanza[] {
  const joined: Stanza[] = []
  for (let index = 0; index < stanzas.length; index++) {
    const stanza = stanzas[index] as Stanza
    const reading = readYaml(text, stanza)
    const isOpen = reading.kind === 'broken' && reading.trouble === 'unclosed'
    const following = isOpen ? stanzas.slice(index + 1, index + MAX_QUOTED_STANZAS) : []
    const count = following.findIndex(({ end }) => readYaml(text, { start: stanza.start, end }).kind === 'read') + 1
    const rest = following.slice(0, count)
    joined.push({
      ...stanza,
      end: rest.at(-1)?.end ?? stanza.end,
      lines: [stanza, ...rest].flatMap((part) => part.lines),
    })
    index += count
  }
  return joined
}

function readAlone(text: string, block: Span, stanza: Stanza): YamlReading {
  const reading = readYaml(text, stanza)
  const alias = reading.kind === 'broken' ? reading.alias : undefined
  const isDefinedAbove = alias !== undefined && text.slice(block.start, stanza.start).includes(`&${alias}`)
  return isDefinedAbove ? { kind: 'read', value: null, entries: [] } : reading
}

type Broken = Extract<YamlReading, { kind: 'broken' }>

function stanzaFault(text: string, stanza: Stanza, broken: Broken, topLevelKeys: ReadonlySet<string>): YamlFault {
  const found =
    controlCharacterFault(text, stanza) ??
    misplacedKeyFault(text, stanza, topLevelKeys) ??
    tabFault(text, stanza) ??
    faultInValue(text, stanza, broken)
  const fault = found ?? parserFault(text, stanza, broken)
  return { ...fault, repairs: fault.repairs.filter((candidate) => helps(text, stanza, broken, candidate)) }
}

function misplacedKeyFault(text: string, stanza: Stanza, topLevelKeys: ReadonlySet<string>): YamlFault | undefined {
  const inline = text.slice(keyOf(stanza.head)?.valueStart, stanza.head.end).trim()
  if (/^([|>#]|$)/.test(inline)) return undefined
  const line = stanza.lines.slice(1).find((candidate) => topLevelKeys.has(keyOf(candidate)?.key ?? ''))
  return line && indentedKeyFault(line)
}

/** Looks at the innermost key whose value holds the place where the parser gave up. */
function faultInValue(text: string, stanza: Stanza, broken: Broken): YamlFault | undefined {
  const top = keyOf(stanza.head)
  if (!top) return undefined
  const isNested = text.slice(top.valueStart, stanza.head.end).trim() === '' && top.key !== 'description'
  const lines = stanza.lines.filter((line) => !isBlankOrComment(line))
  const owner = isNested
    ? lines.findLast((line) => line.start <= broken.offset && /^\s*(- |[\w-]+:\s)/.test(line.text))
    : undefined
  if (!owner) return valueFault(text, tighten(text, { start: top.valueStart, end: stanza.end }), top.key)
  const keyed = keyOf(owner)
  const ownIndent = keyed ? keyed.keySpan.start - owner.start : indentOf(owner)
  const after = lines.slice(lines.indexOf(owner) + 1)
  const sibling = after.findIndex((line) => indentOf(line) <= ownIndent)
  const last = (sibling < 0 ? after : after.slice(0, sibling)).at(-1) ?? owner
  const start = keyed?.valueStart ?? owner.start + indentOf(owner) + 1
  const span = tighten(text, { start, end: last.end })
  return span.start < owner.end ? valueFault(text, span, `${top.key}.${keyed?.key ?? ''}`, true) : undefined
}

/** A repair is offered only where the parser then reads the key, or at least gets past the repaired line. */
function helps(text: string, stanza: Stanza, broken: Broken, { changes }: Repair): boolean {
  const repaired = withChanges(text, stanza, changes)
  const reading = readYaml(repaired)
  if (reading.kind !== 'broken') return reading.kind === 'read' && isMap(reading.value)
  const growth = repaired.length - (stanza.end - stanza.start)
  const changedUpTo = (changes.at(-1)?.span.end ?? stanza.start) - stanza.start + growth
  return (
    reading.offset >= changedUpTo &&
    (reading.reason !== broken.reason || reading.offset > broken.offset - stanza.start + growth)
  )
}

/** For a fault with no better name: the line where the parser stopped. */
export function parserFault(text: string, within: Span, { trouble, offset }: Broken): YamlFault {
  const at = Math.min(offset, within.end)
  const lines = stanzasOf(text, within).flatMap((stanza) => stanza.lines)
  const line = lines.findLast((candidate) => candidate.start <= at && candidate.text.trim() !== '') ?? within
  const [cause, remedy] =
    trouble === 'repeated-key'
      ? ['This key appears twice at the same level, which breaks the YAML', 'Keep one of the two.']
      : trouble === 'indentation'
        ? [
            'This line does not line up with the ones around it, which breaks the YAML',
            'Give keys of one level the same indentation.',
          ]
        : ['This line cannot be read as YAML', 'Write it as "key: value", with the value in quotes.']
  return { kind: 'syntax', span: tighten(text, line), cause, remedy, repairs: [] }
}

function repeatedKeyFault(
  text: string,
  { key, keySpan }: { key: string; keySpan: Span },
  [first, second]: [Stanza, Stanza],
  beforeSecond: Stanza,
): YamlFault {
  const lineEndBefore = text.startsWith('\r\n', second.start - 2) ? 2 : 1
  const dropSecond = { start: Math.max(beforeSecond.end, second.start - lineEndBefore), end: second.end }
  const dropFirst = { start: first.start, end: first.end + (text.startsWith('\r\n', first.end) ? 2 : 1) }
  const isSame = text.slice(first.start, first.end).trim() === text.slice(second.start, second.end).trim()
  return {
    kind: 'repeated-key',
    key,
    span: keySpan,
    cause: `The key ${quote(key)} appears twice`,
    remedy: 'Keep one of the two.',
    repairs: isSame
      ? [repair('Remove the repeat', 'safe', dropSecond, '')]
      : [
          repair(`Keep the first ${key}`, 'manual', dropSecond, ''),
          repair(`Keep this ${key}`, 'manual', dropFirst, ''),
        ],
  }
}
