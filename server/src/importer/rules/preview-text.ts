import type { Samples } from '../../core/example'
import type { RulePage } from '../../core/rule'
import { skillSample } from './samples'

const long = (name: string): Samples => ({
  [`${name}/SKILL.md`]: { before: skillSample(name), repeat: 'Look again.\n', times: 200_000 },
})

export const previewText: RulePage = {
  code: 'archive/preview-text',
  severity: 'warning',
  summary: "A Skill's text does not fit in the app's preview",
  why: 'Before an import, Open-Science shows at most 4 MiB of SKILL.md files in all. The Skills that do not fit still import, but the user cannot read them first.',
  example: {
    preview: 'packed',
    bad: { ...long('count'), ...long('plot') },
    good: { ...long('count'), 'plot/SKILL.md': skillSample('plot') },
  },
}
