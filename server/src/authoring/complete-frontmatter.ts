import type { Span } from '../core/diagnostic'
import { HOSTS, type Target } from '../core/target'
import { baseName } from '../files/paths'
import { suggestName } from '../open-science/skill-name'
import { yamlScalar } from '../syntax/yaml-block'
import type { MarkdownFile } from './authored-file'
import { FIELDS, keyLinesIn, readersOf } from './frontmatter'
import { type Suggestion, literalSnippet } from './suggestion'

/** Their examples show the form, and are no use as values. */
const FREE_TEXT = new Set(['description', 'displayName', 'when_to_use'])

const nameFor = ({ tree }: MarkdownFile): string => yamlScalar(suggestName(baseName(tree.root)) ?? 'my-skill')

function valuesOf(key: string, file: MarkdownFile): string[] {
  if (key === 'name') return [nameFor(file)]
  const field = FREE_TEXT.has(key) ? undefined : FIELDS.get(key)
  return (field?.enum ?? field?.examples ?? []).map((value) =>
    typeof value === 'string' ? yamlScalar(value) : JSON.stringify(value),
  )
}

export function completeFrontmatter(
  file: MarkdownFile,
  block: Span,
  offset: number,
  targets: readonly Target[],
): Suggestion[] {
  const { text } = file.source
  const line = file.source.lineAt(offset)
  const [before, after] = [text.slice(line.start, offset), text.slice(offset, line.end)]
  if (/^(\w[\w-]*)?$/.test(before) && !after.startsWith('---')) {
    const span = { start: line.start, end: offset + after.search(/[^\w-]|$/) }
    return completeKey(file, block, span, targets)
  }

  const [, key, gap = '', typed = ''] = /^([\w-]+)[ \t]*:([ \t]*)(\S*)$/.exec(before) ?? []
  if (key === undefined) return []
  const span = { start: offset - typed.length, end: offset + after.search(/\s|$/) }
  const quote = /^["']/.exec(typed)?.[0]
  return valuesOf(key, file).map((label) => {
    const value = quote ? quote + label.replaceAll('"', '') + quote : label
    return { kind: 'value', label, span, filterText: value, snippet: (gap ? '' : ' ') + literalSnippet(value) }
  })
}

function completeKey(file: MarkdownFile, block: Span, span: Span, targets: readonly Target[]): Suggestion[] {
  const { text } = file.source
  const others = keyLinesIn(text, block).filter(({ keySpan }) => keySpan.start !== span.start)
  const present = new Set(others.map(({ key }) => key.toLowerCase()))
  const hasColon = /^[ \t]*:/.test(text.slice(span.end, block.end))
  return [...FIELDS]
    .filter(([key]) => !present.has(key.toLowerCase()) && targets.some((target) => HOSTS[target].fields.includes(key)))
    .map(([key, { description, type }]) => {
      const value = type === 'object' ? '\n  $0' : FREE_TEXT.has(key) ? ' "$1"' : ' '
      return {
        kind: 'key',
        label: key,
        span,
        snippet: hasColon ? key : `${key}:${value}`,
        detail: readersOf(key),
        documentation: description,
        leadsOn: !hasColon && valuesOf(key, file).length > 0,
      }
    })
}

/** A whole block, on the blank first line of a file that has none. */
export function completeMissingBlock(file: MarkdownFile, offset: number): Suggestion[] {
  const span = file.source.lineAt(offset)
  if (span.start > 0 || !/^-{0,3}$/.test(file.source.slice(span))) return []
  const snippet = `---\nname: \${1:${nameFor(file)}}\ndescription: "$2"\n---\n$0`
  return [{ kind: 'value', label: '--- name, description ---', span, snippet, detail: 'The frontmatter of a Skill' }]
}
