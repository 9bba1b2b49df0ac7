import { quote } from '../../core/phrases'
import { completeVersion, isSemanticVersion } from '../../core/version'
import { FIELDS, bundledWith, documentWith } from '../../files/rules/examples'
import { entryFor, fieldOf } from '../../open-science/skill-document'
import { fixWith, removeField, setValue } from '../edits'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const versionInvalid: SkillRule = {
  code: 'skill/version-invalid',
  severity: 'error',
  summary: "An included Skill's version is not written like 1.0.0",
  why: 'Open-Science drops such a Skill and installs the Specialist without it. With no `version` at all, it takes 0.1.0.',
  example: {
    bad: bundledWith(documentWith(`${FIELDS}\nversion: 1.0`)),
    good: bundledWith(documentWith(`${FIELDS}\nversion: 1.0.0`)),
  },
  *check({ document, readers }) {
    const entry = entryFor(document, 'version')
    const version = fieldOf(document, 'version')?.trim()
    if (!entry || version === undefined) return
    const concern = concernOf(readers, 'versionInvalid')
    if (!concern || isSemanticVersion(version)) return
    const complete = completeVersion(version)
    const mark = /^["']/.exec(document.source.slice(entry.valueSpan))?.[0] ?? ''
    yield {
      at: placeOf(document, entry),
      hosts: concern.hosts,
      message: `${quote(version)} is not a semantic version, so ${concern.effect}. Write three numbers, such as ${complete ?? '1.0.0'}.`,
      fixes: complete
        ? fixWith(`Change to ${complete}`, 'safe', [setValue(document, entry, mark + complete + mark)])
        : fixWith('Remove the version', 'unsafe', removeField(document, entry)),
    }
  },
}
