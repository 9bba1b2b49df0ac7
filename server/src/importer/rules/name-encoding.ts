import type { RulePage } from '../../core/rule'

export const nameEncoding: RulePage = {
  code: 'archive/name-encoding',
  severity: 'warning',
  summary: "An entry's name is not UTF-8",
  why: "Some tools write names in the system's own code page. Open-Science reads them as UTF-8, so the file gets a garbled name and the Skill's text no longer finds it.",
}
