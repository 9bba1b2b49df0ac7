import type { Span } from '../core/diagnostic'
import { type Repair, asOneChange, repair, spanAt } from './repair'
import type { YamlFault } from './yaml-fault'
import { type Line, type Stanza, indentOf, keyOf } from './yaml-lines'

const fault = (span: Span, cause: string, remedy: string, ...repairs: Repair[]): YamlFault => ({
  kind: 'syntax',
  span,
  cause,
  remedy,
  repairs,
})

/** A marker of a merge conflict in the block or above it. Only the author can choose a side, so there is no repair. */
export function conflictFault(text: string, block: Span): YamlFault | undefined {
  const markers = text.slice(0, block.end).matchAll(/^(?:(?:<{7}|>{7}|\|{7})(?: .*)?|={7})$/gm)
  for (const { index, 0: marker } of markers) {
    // Above the block, a row of "=" may underline a heading.
    if (index < block.start && marker.startsWith('=')) continue
    const remedy = 'Keep one side, and remove the marker lines.'
    return {
      ...fault(spanAt(index, marker.length), 'Git left this marker of a merge conflict', remedy),
      kind: 'conflict',
    }
  }
  return undefined
}

// eslint-disable-next-line no-control-regex -- these are what YAML forbids
const FORBIDDEN = /[\0-\x08\x0B\x0C\x0E-\x1F\x7F-\x84\x86-\x9F\uFFFE\uFFFF]/g

export function controlCharacterFault(text: string, stanza: Stanza): YamlFault | undefined {
  const hits = [...text.slice(stanza.start, stanza.end).matchAll(FORBIDDEN)]
  const changes = hits.map(({ index }) => ({ span: spanAt(stanza.start + index, 1), text: '' }))
  const span = changes[0]?.span
  if (!span) return undefined
  const code = text.charCodeAt(span.start).toString(16).toUpperCase().padStart(4, '0')
  const fix: Repair = { title: 'Remove the control characters', safety: 'unsafe', changes: asOneChange(text, changes) }
  return fault(span, `The invisible control character U+${code} breaks the YAML`, 'Remove it.', fix)
}

/** An indentation in ordinary spaces. */
export const asSpaces = (indent: string): string => indent.replace(/[\t\u3000]/g, '  ').replaceAll('\u00a0', ' ')

/** Indentation by tabs, or by the spaces of a web page or of a Chinese keyboard. */
export function oddIndentFault(text: string, stanza: Stanza): YamlFault | undefined {
  const changes = stanza.lines.flatMap(({ start, text: line }) => {
    // After ordinary indentation, such spaces belong to a text.
    const indent = /^(?:[\u00a0\u3000][ \u00a0\u3000]*|[ \t]*)/.exec(line)?.[0] ?? ''
    const spaces = asSpaces(indent)
    return spaces === indent ? [] : { span: spanAt(start, indent.length), text: spaces }
  })
  const span = changes[0]?.span
  if (!span) return undefined
  // In a text block, a tab after the indentation is a part of the text.
  const mayBeText = /: [|>][^]*\n +\t/.test(text.slice(stanza.start, stanza.end))
  const fix: Repair = {
    title: 'Indent with spaces',
    safety: mayBeText ? 'unsafe' : 'safe',
    changes: asOneChange(text, changes),
  }
  return text.slice(span.start, span.end).includes('\t')
    ? { ...fault(span, 'A tab as indentation breaks the YAML', 'Indent with spaces.', fix), kind: 'tab' }
    : fault(span, 'This indentation only looks like spaces, which breaks the YAML', 'Type ordinary spaces.', fix)
}

/** A key that was meant for the first column, and so reads as a part of the value above it. */
export function indentedKeyFault(line: Line): YamlFault {
  const indent = spanAt(line.start, indentOf(line))
  const span = { start: line.start, end: keyOf(line)?.keySpan.end ?? line.end }
  const fix = repair('Remove the indentation', 'safe', indent, '')
  return fault(span, 'The space before this key breaks the YAML', 'Start the key in the first column.', fix)
}

/** A line that starts like a key, with something other than ": " after it. `p=0.05` may as well be text. */
export function separatorFault(line: Line, sureKeys?: ReadonlySet<string>): YamlFault | undefined {
  const match =
    /^([A-Za-z][\w-]{0,63})([ \t]*：[ \t\u3000]*|(?:(?<=^name|^description):(?!:\w+:))?:(?!\/\/)[\u00a0\u3000]*(?![ \t]|$)|[ \t]*=(?!=)[ \t]*)/.exec(
      line.text,
    )
  if (!match) return undefined
  const [, key = '', separator = ''] = match
  const span = spanAt(line.start + key.length, separator.length)
  const fix = repair(
    'Write ": " after the key',
    sureKeys?.has(key) || separator.includes('：') ? 'safe' : 'unsafe',
    span,
    ': ',
  )
  const cause = separator.includes('：')
    ? 'YAML does not read this full-width colon as a colon'
    : separator.includes('=')
      ? 'YAML needs a colon after a key, not "="'
      : 'YAML needs an ordinary space after this colon'
  return { ...fault(span, cause, `Write "${key}: ".`, fix), key }
}

export function openBlockFault(text: string, firstOfBody: Span, lastKey: Span): YamlFault {
  const eol = text.startsWith('\r\n', lastKey.end) ? '\r\n' : text.charAt(lastKey.end)
  const fix = repair('Close the block after its last key', 'unsafe', spanAt(lastKey.end, 0), `${eol}---`)
  const cause = 'The block is not closed before this text, which is not YAML'
  return fault(firstOfBody, cause, 'Add a line "---" after the last key.', fix)
}

/** A line with no key: the rest of the value above it, or instructions that the block ran on into. */
export function strayLineFault(text: string, strays: Stanza[], previous: Stanza | undefined): YamlFault | undefined {
  const head = strays[0]?.head
  if (!head) return undefined
  if (!previous)
    return fault(head, 'This line is not a "key: value" pair', 'Give it a key, or move it below the block.')
  const between = text.slice(previous.end, head.start)
  const eol = /\r\n?|\n/.exec(between)?.[0] ?? '\n'
  if (between !== eol) return openBlockFault(text, head, previous)
  const changes = strays.map(({ start }) => ({ span: spanAt(start, 0), text: '  ' }))
  const fix: Repair = {
    title: 'Indent the line to continue the value',
    safety: 'unsafe',
    changes: asOneChange(text, changes),
  }
  return fault(
    head,
    'This line has no key and is not indented, which breaks the YAML',
    'Indent it to continue the value above.',
    fix,
  )
}
