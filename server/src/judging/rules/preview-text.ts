import { formatLimit } from '../../core/budget'
import type { Samples } from '../../core/example'
import { formatCount } from '../../core/phrases'
import { skillSample } from './samples'
import type { ArchiveRule } from './telling'

const long = (name: string): Samples => ({
  [`${name}/SKILL.md`]: { before: skillSample(name), repeat: 'Look again.\n', times: 200_000 },
})

export const previewText: ArchiveRule = {
  code: 'archive/preview-text',
  severity: 'warning',
  summary: "A Skill's text does not fit in the app's preview",
  why: 'Before an import, Open-Science shows at most 4 MiB of SKILL.md files in all. The Skills that do not fit still import, but the user cannot read them first.',
  example: {
    preview: 'packed',
    bad: { ...long('count'), ...long('plot') },
    good: { ...long('count'), 'plot/SKILL.md': skillSample('plot') },
  },
  tell: (cause) =>
    cause.kind === 'preview-text' && {
      message: `Open-Science will import this Skill but show none of its text beforehand: its preview has room for ${formatLimit(cause.budget)} of SKILL.md files in all, and this one adds ${formatCount(cause.budget.used)} bytes.`,
      group: cause.kind,
    },
}
