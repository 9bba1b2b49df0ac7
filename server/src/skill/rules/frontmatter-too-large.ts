import { formatSize } from '../../core/phrases'
import { FIELDS, skillWith } from '../../files/rules/examples'
import { MAX_BLOCK_LENGTH } from '../../open-science/skill-document'
import { MAX_YAML_ALIASES, MAX_YAML_NESTING } from '../../syntax/yaml-block'
import { type SkillRule, firstLine } from '../subject'

export const frontmatterTooLarge: SkillRule = {
  code: 'skill/frontmatter-too-large',
  severity: 'error',
  unfinished: true,
  summary: 'The frontmatter exceeds what Skillwright reads',
  why: `Skillwright reads a frontmatter of up to ${formatSize(MAX_BLOCK_LENGTH)}, ${MAX_YAML_NESTING} levels of nesting and ${MAX_YAML_ALIASES} aliases. It cannot tell what a host will do with a larger one, so it reports an error.`,
  example: {
    bad: skillWith({ before: `---\n${FIELDS}\ngenes: `, repeat: 'TP53 ', times: 60_000, after: '\n---\n' }),
    good: skillWith(),
  },
  *check({ document }) {
    if (!document.pastLimit) return
    const message = `This frontmatter exceeds the limit of ${document.pastLimit}, and was not read. Move data into a file under references/.`
    yield { at: firstLine(document), message }
  },
}
