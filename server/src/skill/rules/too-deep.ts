import { formatLimit } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { plural } from '../../core/phrases'
import { depthOf } from '../../files/paths'
import { skillWith } from '../../files/rules/examples'
import { causesOf } from '../../open-science/cause'
import { withinRoot } from '../../open-science/listing'
import { LIMITS } from '../../open-science/release'
import { type SkillRule, forModelled } from '../subject'

export const tooDeep: SkillRule = {
  code: 'budget/folder-depth',
  severity: 'error',
  summary: 'A file lies under too many folders',
  why: `Open-Science refuses a Skill with a file under more than ${formatLimit(LIMITS.skill.depth)} folders, counted from the top of the archive. A Skill of exactly that depth fits only in an archive of its own, where Skillwright puts its files at the top with no folder around them. In an archive, the same fault is \`archive/over-budget\`.`,
  example: {
    bad: skillWith(undefined, { '1/2/3/4/5/6/7/8/9/a.txt': 'x' }),
    good: skillWith(undefined, { '1/2/3/4/5/6/7/8/a.txt': 'x' }),
  },
  *check({ verdict, hosts, placement }) {
    // A file that is too deep only because of the bundle's extra folder is reported on the bundle.
    const [first, ...others] = causesOf(placement === 'folder' ? verdict.causes : [], 'too-deep').filter(
      ({ name, limit }) => depthOf(withinRoot(verdict.root, name)) > limit.limit,
    )
    const concerned = forModelled(hosts, 'error')
    if (!first || !concerned) return
    const path = withinRoot(verdict.root, first.name)
    const more =
      others.length > 0 ? ` ${plural(others.length, 'other file is', 'other files are')} too deep as well.` : ''
    const message = `${path} lies under ${depthOf(path)} folders, so Open-Science will refuse this Skill. The limit is ${formatLimit(first.limit)}.${more}`
    yield { at: wholeFile(first.path), hosts: concerned, message }
  },
}
