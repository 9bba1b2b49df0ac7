import { wholeFile } from '../../core/diagnostic'
import { quotePaths } from '../../core/phrases'
import { joinPath, parentOf } from '../../files/paths'
import { documentWith, skillWith } from '../../files/rules/examples'
import { type SkillRule, concernOf } from '../subject'
import { innerDocumentsOf } from './second-document'

const HOLDS_SAMPLES =
  /(?:^|[/_-])(?:assets|references?|templates?|examples?|samples?|tests?|fixtures?|evals?)(?:$|[/_-])/i

export const nestedSkill: SkillRule = {
  code: 'advice/nested-skill',
  severity: 'info',
  summary: 'A Skill lies inside another Skill',
  why: 'Open-Science takes the inner `SKILL.md` for an ordinary file of the outer Skill, and so does Skillwright. Codex looks in every folder, and loads it as a Skill. To check it as one, give its folder to `check`. One in a folder of references, templates, examples or tests is not reported.',
  example: { bad: skillWith(undefined, { 'plot/SKILL.md': documentWith() }), good: skillWith() },
  *check(skill) {
    const { tree, hosts } = skill
    if (concernOf(hosts, 'secondDocument')) return
    const nested = innerDocumentsOf(skill).filter((path) => !HOLDS_SAMPLES.test(parentOf(path)))
    if (!nested[0]) return
    yield {
      at: wholeFile(joinPath(tree.root, nested[0])),
      message: `This Skill holds ${quotePaths(nested)}. A Skill inside another is neither checked nor imported as one of its own. If it should be, move its folder out of this Skill.`,
    }
  },
}
