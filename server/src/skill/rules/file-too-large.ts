import { formatLimit } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { MiB, formatSize } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { causesOf } from '../../open-science/cause'
import { withinRoot } from '../../open-science/listing'
import { LIMITS } from '../../open-science/release'
import { type SkillRule, forModelled } from '../subject'

export const fileTooLarge: SkillRule = {
  code: 'budget/file-size',
  severity: 'error',
  summary: 'A file of the Skill is too large',
  why: `Open-Science refuses the whole Skill for one file of more than ${formatLimit(LIMITS.skill.fileSize)}, however well it compresses. In an archive, a file too large to unpack is \`archive/over-budget\`.`,
  example: { bad: skillWith(undefined, { 'assets/atlas.h5': { repeat: '\0', times: 51 * MiB } }), good: skillWith() },
  *check({ verdict, tree, hosts }) {
    const concerned = forModelled(hosts, 'error')
    for (const { name, path, budget } of concerned ? causesOf(verdict.causes, 'file-too-large') : []) {
      // An archive's entry that was never unpacked has no known size, and is reported as an entry.
      if (!tree.files.has(withinRoot(verdict.root, name))) continue
      const message = `${withinRoot(verdict.root, name)} is ${formatSize(budget.used)}, so Open-Science will refuse this Skill. The limit for one file is ${formatLimit(budget)}.`
      yield { at: wholeFile(path), hosts: concerned, message }
    }
  },
}
