import { FIELDS, skillWithFields } from '../../files/rules/examples'
import type { YamlNode } from '../../syntax/yaml-block'
import { type SkillRule, concernOf } from '../subject'

export const yamlStyle: SkillRule = {
  code: 'skill/yaml-style',
  severity: 'error',
  summary: "The frontmatter uses YAML that the spec's validator refuses",
  why: 'The reference validator of the Agent Skills spec reads a strict subset of YAML, with no `[a, b]`, no `{ }`, no anchors and no tags.',
  example: {
    targets: ['spec'],
    bad: skillWithFields(`${FIELDS}\nmetadata: { team: data }`),
    good: skillWithFields(`${FIELDS}\nmetadata:\n  team: data`),
  },
  *check({ document: { source, yamlRoot, entries }, readers }) {
    function* offending(node: YamlNode): Generator<YamlNode> {
      if (node.end > node.start && /[[{&*!]/.test(source.text.charAt(node.start))) yield node
      else for (const child of node.children) yield* offending(child)
    }
    for (const node of yamlRoot && readers.some((host) => host.reacts.flowStyle) ? offending(yamlRoot) : []) {
      // A field that the host does not know is reported as that, and has to go anyway.
      const key = entries.find(({ valueSpan }) => valueSpan.start <= node.start && node.start < valueSpan.end)?.key
      const concern = concernOf(
        readers,
        (host) => (key === undefined || host.fields.includes(key)) && host.reacts.flowStyle,
      )
      if (!concern) continue
      const isFlow = /[[{]/.test(source.text.charAt(node.start))
      const [what, remedy] = isFlow
        ? ['brackets', 'Write one item a line.']
        : ['an anchor, an alias or a tag', 'Write the value out.']
      yield {
        at: source.at(node),
        hosts: concern.hosts,
        subject: key,
        message: `This value uses ${what}, so ${concern.effect}. ${remedy}`,
      }
    }
  },
}
