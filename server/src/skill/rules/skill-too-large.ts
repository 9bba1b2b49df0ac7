import { formatLimit } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { MiB, formatSize } from '../../core/phrases'
import { totalSize, uploadedSize } from '../../files/file-tree'
import { skillWith } from '../../files/rules/examples'
import { causesOf } from '../../open-science/cause'
import { LIMITS } from '../../open-science/release'
import { type SkillRule, concernOf } from '../subject'

export const skillTooLarge: SkillRule = {
  code: 'budget/skill-size',
  severity: 'error',
  summary: 'The Skill is too large as a whole',
  why: `Unpacked, a Skill may be ${formatLimit(LIMITS.skill.size)} in Open-Science, and must be under 30 MB for an upload to Claude. Where an archive as a whole is too large, the fault is \`archive/over-budget\`.`,
  example: {
    targets: ['claude-upload'],
    bad: skillWith(undefined, { 'assets/atlas.h5': { repeat: '\0', times: 30 * MiB } }),
    good: skillWith(),
  },
  *check({ verdict, tree, document, hosts }) {
    const [cause] = causesOf(verdict.causes, 'skill-too-large')
    const size = Math.max(verdict.size, uploadedSize(tree))
    const concern = concernOf(hosts, ({ judgedByModel, archive }) => {
      const upload = archive?.maxUnpackedBytes
      const limit = judgedByModel
        ? cause && `its limit is ${formatLimit(cause.budget)}`
        : upload && size >= upload && `a Skill must be under ${upload / 1e6} MB there`
      return !!limit && { severity: 'error', effect: `will refuse it, as ${limit}` }
    })
    if (!concern) return
    // The size is given in the unit of the limit that it exceeds.
    const amount = cause ? formatSize(cause.budget.used) : `${Math.ceil(size / 1e5) / 10} MB`
    const isMostlyHidden = !cause && size > 2 * totalSize(tree)
    const remedy = isMostlyHidden
      ? 'Most of that is hidden files. Unpack the archive and package its folder, which leaves them out.'
      : 'Leave large data out, and have a script download it.'
    const message = `This Skill is ${amount} unpacked, so ${concern.effect}. ${remedy}`
    yield { at: wholeFile(document.source.file), hosts: concern.hosts, message }
  },
}
