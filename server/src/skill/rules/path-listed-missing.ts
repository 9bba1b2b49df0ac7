import { skillSaying } from '../../files/rules/examples'
import { absentListedFiles } from '../listed-files'
import { markdownOf } from '../skill-texts'
import type { SkillRule } from '../subject'
import { missingFile } from './path-missing'

const LIST = 'More is in `references/`:\n\n- `units.md`: the units\n- `gaps.md`: the kinds of gap'

export const pathListedMissing: SkillRule = {
  code: 'path/listed-missing',
  severity: 'warning',
  summary: "A list of a folder's files names one that is not there",
  why: 'Under a line that names a folder, such as `references/`, a list or a table of bare file names tells the agent what it can open there.',
  example: {
    bad: skillSaying(LIST, { 'references/units.md': 'Units.' }),
    good: skillSaying(LIST, { 'references/units.md': 'Units.', 'references/gaps.md': 'Gaps.' }),
  },
  *check(skill) {
    const { tree } = skill
    for (const { source } of markdownOf(tree)) {
      for (const item of absentListedFiles(skill, source))
        yield missingFile(tree, item, `${item.written} is listed here but is not in this Skill's ${item.base} folder`)
    }
  },
}
