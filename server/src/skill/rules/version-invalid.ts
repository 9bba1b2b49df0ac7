import { quote } from '../../core/phrases'
import { completeVersion, isSemanticVersion } from '../../core/version'
import { FIELDS, bundledWith, documentWith } from '../../files/rules/examples'
import { entryFor, fieldOf } from '../document'
import { fixWith, removeField, setValue } from '../edits'
import { type SkillRule, forApp, includesApp, placeOf } from '../subject'

export const versionInvalid: SkillRule = {
  code: 'skill/version-invalid',
  severity: 'error',
  summary: "A bundled Skill's version is not a semantic version",
  why: 'Open-Science drops such a Skill and installs the Specialist without it. With no `version` at all, it takes 0.1.0.',
  example: {
    bad: bundledWith(documentWith(`${FIELDS}\nversion: 1.0`)),
    good: bundledWith(documentWith(`${FIELDS}\nversion: 1.0.0`)),
  },
  *check({ document, readers, placement }) {
    const entry = entryFor(document, 'version')
    const version = fieldOf(document, 'version')?.trim()
    if (
      !entry ||
      version === undefined ||
      placement !== 'bundled' ||
      !includesApp(readers) ||
      isSemanticVersion(version)
    )
      return
    const complete = completeVersion(version)
    const mark = /^["']/.exec(document.source.slice(entry.valueSpan))?.[0] ?? ''
    yield {
      at: placeOf(document, entry),
      hosts: forApp('error'),
      message: `${quote(version)} is not a semantic version, so Open-Science will drop this Skill from its Specialist. Write three numbers, such as ${complete ?? '1.0.0'}.`,
      fixes: complete
        ? fixWith(`Change to ${complete}`, 'safe', [setValue(document, entry, mark + complete + mark)])
        : fixWith('Remove the version', 'unsafe', removeField(document, entry)),
    }
  },
}
