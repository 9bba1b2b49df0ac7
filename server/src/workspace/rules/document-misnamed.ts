import { type Diagnostic, wholeFile } from '../../core/diagnostic'
import { quotePath } from '../../core/phrases'
import { type RulePage, diagnose } from '../../core/rule'
import { meantOwnName } from '../../files/own-names'
import { baseName } from '../../files/paths'
import { documentWith, skillWith } from '../../files/rules/examples'
import { renameTo } from '../../files/rules/rename-to'
import { misnamedSettingsAt, settingsMisnamed } from '../../files/rules/settings-misnamed'
import { DOCUMENT_NAME, RENAME_DOCUMENT } from '../../open-science/skill-document'

export const documentMisnamed: RulePage = {
  code: 'skill/document-misnamed',
  severity: 'warning',
  summary: 'A folder has a SKILL.md.txt, or the like, and no SKILL.md',
  why: 'Notepad adds `.txt` to the name that you type, and Windows then hides that ending. No host takes such a folder for a Skill, so Skillwright neither checks nor packs it. In an archive, this is reported as `archive/out-of-reach` or `archive/no-skill`.',
  example: { bad: { 'audit/SKILL.md.txt': documentWith() }, good: skillWith() },
}

/** For a file outside any package, where no package's rules see it. */
export function misnamedFileAt(file: string): Diagnostic {
  const meant = meantOwnName(baseName(file))
  return meant ? diagnose(settingsMisnamed, misnamedSettingsAt(file, meant)) : misnamedDocumentAt(file)
}

const misnamedDocumentAt = (file: string): Diagnostic =>
  diagnose(documentMisnamed, {
    at: wholeFile(file),
    message: `This file is named ${quotePath(baseName(file))}, so no host will see a Skill in its folder. ${RENAME_DOCUMENT}`,
    fixes: [renameTo(file, DOCUMENT_NAME)],
  })
