import type { Fix } from '../../core/diagnostic'
import type { Finding } from '../../core/rule'
import type { Host } from '../../core/target'
import { FIELDS, skillWithFields } from '../../files/rules/examples'
import type { SkillDocument } from '../../open-science/skill-document'
import { type YamlEntry, type YamlNode, isMap } from '../../syntax/yaml-block'
import { tabsOutsideText } from '../bare-tabs'
import { fixWith } from '../edits'
import { wantedType } from '../field-types'
import { type SkillRule, concernOf } from '../subject'

export const yamlStyle: SkillRule = {
  code: 'skill/yaml-style',
  severity: 'error',
  summary: "The frontmatter uses YAML that the spec's validator refuses",
  why: 'The checker of the Agent Skills spec takes only plain YAML. Write a list with one `- item` on each line, in place of `[a, b]`. Use no `{ }`, and quote a value that starts with `&` or `!`. It takes a tab only between quotes, in a comment or in a block of text.',
  example: {
    targets: ['spec'],
    bad: skillWithFields(`${FIELDS}\nmetadata: { team: data }`),
    good: skillWithFields(`${FIELDS}\nmetadata:\n  team: data`),
  },
  *check({ document, readers }) {
    const { source, yamlRoot, entries } = document
    if (!yamlRoot || !readers.some(({ reacts }) => reacts.flowStyle ?? reacts.bareTab)) return
    yield* bareTabs(document, readers)
    const entryAt = new Map(entries.map((entry) => [entry.valueSpan.start, entry]))
    function* offending(node: YamlNode, entry?: YamlEntry): Generator<[YamlNode, YamlEntry?]> {
      if (node.end > node.start && /[[{&*!]/.test(source.text.charAt(node.start))) yield [node, entry]
      else for (const child of node.children) yield* offending(child, entry ?? entryAt.get(child.start))
    }
    for (const [node, entry] of offending(yamlRoot)) {
      // An unknown field, or a value of the wrong kind, is reported as that and has to change anyway.
      const concern = concernOf(
        readers,
        (host) =>
          (!entry || (host.fields.includes(entry.key) && !wantedType(document, entry, host))) && host.reacts.flowStyle,
      )
      if (!concern) continue
      const isFlow = /[[{]/.test(source.text.charAt(node.start))
      const [what, remedy] = isFlow
        ? ['brackets', 'Write one item a line.']
        : ['an anchor, an alias or a tag', 'Write the value out.']
      yield {
        at: source.at(node),
        hosts: concern.hosts,
        subject: entry?.key,
        message: `This value uses ${what}, so ${concern.effect}. ${remedy}`,
        fixes: node.start === entry?.valueSpan.start ? unfold(document, entry, node) : [],
      }
    }
  },
}

function* bareTabs(document: SkillDocument, readers: Host[]): Generator<Finding> {
  const concern = concernOf(readers, 'bareTab')
  if (!concern) return
  const { source } = document
  for (const span of tabsOutsideText(document)) {
    // Inside a value, the space takes the place of a character of its text.
    const isInValue = /[^ \t\r\n:][ \t]+[^ \t\r\n#]/.test(source.text.slice(span.start - 1, span.end + 1))
    const endsLine = /[\r\n]/.test(source.text.charAt(span.end))
    yield {
      at: source.at(span),
      hosts: concern.hosts,
      message: `There is a tab here, so ${concern.effect}. ${endsLine ? 'Remove it' : 'Use a space'}.`,
      fixes: fixWith(endsLine ? 'Remove the tab' : 'Use a space', isInValue ? 'unsafe' : 'safe', [
        source.replace(span, endsLine ? '' : ' '.repeat(span.end - span.start)),
      ]),
    }
  }
}

/** Each pair moves as it is written, so its quotes stay. */
function unfold({ source }: SkillDocument, { keySpan }: YamlEntry, map: YamlNode): Fix[] {
  const parts = map.children.map((child) => source.slice(child))
  const isPlainMap = source.text[map.start] === '{' && isMap(map.value) && !/[#\r\n]/.test(source.slice(map))
  if (!isPlainMap || parts.length === 0 || parts.length !== 2 * Object.keys(map.value as object).length) return []
  const indent = `${source.eol}${' '.repeat(source.position(keySpan.start).column + 1)}`
  const lines = parts.map((part, index) => (index % 2 === 0 ? `${indent}${part}:` : ` ${part}`))
  return fixWith('Write one item a line', 'safe', [
    source.replace({ start: keySpan.end, end: map.end }, `:${lines.join('')}`),
  ])
}
