import { formatLimit, isExceeded } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { MiB, formatSize } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { SKILL_LIMITS } from '../budgets'
import { type SkillRule, concernOf } from '../subject'

export const skillTooLarge: SkillRule = {
  code: 'budget/skill-size',
  severity: 'error',
  summary: 'The Skill is too large as a whole',
  why: `Unpacked, a Skill may be ${formatLimit(SKILL_LIMITS.size)} in Open-Science, and must be under 30 MB for an upload to Claude.`,
  example: {
    targets: ['claude-upload'],
    bad: skillWith(undefined, { 'assets/atlas.h5': { repeat: '\0', times: 30 * MiB } }),
    good: skillWith(),
  },
  *check({ budgets: { size }, document, hosts, placement }) {
    const concern = concernOf(hosts, ({ target, archive }) => {
      const upload = archive?.maxUnpackedBytes
      const limit =
        target === 'open-science' && placement !== 'bundled' && isExceeded(size)
          ? formatLimit(size)
          : upload && size.used >= upload && `${upload / 1e6} MB`
      return !!limit && { severity: 'error', effect: `will refuse it, as its limit is ${limit}` }
    })
    if (!concern) return
    const message = `This Skill is ${formatSize(size.used)} unpacked, so ${concern.effect}. Have it fetch large data instead.`
    yield { at: wholeFile(document.source.file), hosts: concern.hosts, message }
  },
}
