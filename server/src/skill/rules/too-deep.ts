import { formatLimit, isExceeded } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { plural } from '../../core/phrases'
import { depthOf, joinPath } from '../../files/paths'
import { skillWith } from '../../files/rules/examples'
import { SKILL_LIMITS } from '../budgets'
import { type SkillRule, forApp, includesApp } from '../subject'

export const tooDeep: SkillRule = {
  code: 'budget/folder-depth',
  severity: 'error',
  summary: 'A file lies under too many folders',
  why: `Open-Science refuses a Skill with a file under more than ${formatLimit(SKILL_LIMITS.depth)} folders, counted from the top of the archive. At exactly that depth, Skillwright packs the Skill with no wrapper folder.`,
  example: {
    bad: skillWith(undefined, { '1/2/3/4/5/6/7/8/9/a.txt': 'x' }),
    good: skillWith(undefined, { '1/2/3/4/5/6/7/8/a.txt': 'x' }),
  },
  *check({ budgets: { depth }, tree, hosts, placement }) {
    if (!isExceeded(depth) || !includesApp(hosts) || placement !== 'folder') return
    const [path = '', ...others] = [...tree.files.keys()].filter((candidate) => depthOf(candidate) > depth.limit)
    const more = others.length > 0 ? ` It is also passed by ${plural(others.length, 'other file')}.` : ''
    const message = `${path} lies under ${depthOf(path)} folders, so Open-Science will refuse this Skill. The limit is ${formatLimit(depth)}.${more}`
    yield { at: wholeFile(joinPath(tree.root, path)), hosts: forApp('error'), message }
  },
}
