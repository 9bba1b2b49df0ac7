import { formatLimit, isExceeded } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { MiB, formatSize } from '../../core/phrases'
import { joinPath } from '../../files/paths'
import { skillWith } from '../../files/rules/examples'
import { SKILL_LIMITS } from '../budgets'
import { type SkillRule, forApp, includesApp } from '../subject'

export const fileTooLarge: SkillRule = {
  code: 'budget/file-size',
  severity: 'error',
  summary: 'A file of the Skill is too large',
  why: `Open-Science refuses the whole Skill for one file of more than ${formatLimit(SKILL_LIMITS.fileSize)}, however well it compresses.`,
  example: { bad: skillWith(undefined, { 'assets/atlas.h5': { repeat: '\0', times: 51 * MiB } }), good: skillWith() },
  *check({ budgets: { fileSize }, tree, hosts, placement }) {
    if (!isExceeded(fileSize) || !includesApp(hosts) || placement === 'bundled') return
    for (const [path, { size }] of tree.files) {
      if (size <= fileSize.limit) continue
      const message = `${path} is ${formatSize(size)}, so Open-Science will refuse this Skill. A Skill's files may be ${formatLimit(fileSize)} each.`
      yield { at: wholeFile(joinPath(tree.root, path)), hosts: forApp('error'), message }
    }
  },
}
