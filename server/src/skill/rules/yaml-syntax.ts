import { skillWithFields } from '../../files/rules/examples'
import { fixOfRepair } from '../../syntax/repair'
import { reactionToInnerKey } from '../line-reading'
import { type SkillRule, concernOf, reactionToYaml } from '../subject'

export const yamlSyntax: SkillRule = {
  code: 'skill/yaml-syntax',
  severity: 'error',
  summary: 'The frontmatter is not valid YAML',
  why: 'Any YAML error makes Open-Science lose every field, and it then says only "SKILL.md has no name". The usual cause is a `: ` inside a description with no quotes. Others are a value that starts with a symbol, a backslash between double quotes, a repeated key, a line that is indented wrongly or with a tab, a list with `*` in place of `-`, a full-width colon and the markers of a merge conflict. Gemini CLI gets over such an error by taking the last `name:` and `description:` lines, even if they stand under another key.',
  example: {
    bad: skillWithFields('name: audit\ndescription: Use when: the table is new'),
    good: skillWithFields('name: audit\ndescription: "Use when: the table is new"'),
  },
  *check({ document, hosts }) {
    for (const fault of document.yamlFaults) {
      const concern = concernOf(
        hosts,
        (host) =>
          reactionToYaml(host, fault) ??
          reactionToInnerKey(host, document, 'name') ??
          reactionToInnerKey(host, document, 'description'),
      )
      if (!concern) continue
      yield {
        at: document.source.at(fault.span),
        hosts: concern.hosts,
        subject: fault.key,
        message: `${fault.cause}, so ${concern.effect}. ${fault.remedy}`,
        fixes: fault.repairs.map((repair) => fixOfRepair(document.source, repair)),
      }
    }
  },
}
