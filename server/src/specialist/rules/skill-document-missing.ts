import { wholeFile } from '../../core/diagnostic'
import { baseName, joinPath } from '../../files/paths'
import { isMisnamedDocument } from '../../open-science/roots'
import { DOCUMENT_NAME, RENAME_DOCUMENT, isDocumentName } from '../../open-science/skill-document'
import { SKILLS_FOLDER } from '../../open-science/specialist-files'
import type { SpecialistRule } from '../specialist'
import { BUNDLING, SKILL_SAMPLE, specialistSample } from './samples'

export const skillDocumentMissing: SpecialistRule = {
  code: 'specialist/skill-document-missing',
  severity: 'error',
  summary: 'A folder in skills/ has no SKILL.md',
  why: 'Open-Science takes each folder directly in skills/ for one Skill. It drops one that has no SKILL.md at its top, and installs the Specialist without it.',
  example: {
    bad: specialistSample({ 'skills/keys/leaf-key/SKILL.md': SKILL_SAMPLE }),
    good: specialistSample(BUNDLING),
  },
  *check({ bundled }) {
    for (const { name, tree, skill } of bundled) {
      if (skill || tree.faults.some(({ path }) => isDocumentName(path))) continue
      const paths = [...tree.files.keys()].sort()
      const deeper = paths.find((path) => isDocumentName(baseName(path)))
      const misnamed = paths.find((path) => !path.includes('/') && isMisnamedDocument(path))
      const remedy = misnamed
        ? `The closest match is ${misnamed}. ${RENAME_DOCUMENT}`
        : deeper
          ? `The one at ${deeper} lies too deep: move its folder directly into ${SKILLS_FOLDER}/.`
          : `Add one, or move the folder out of ${SKILLS_FOLDER}/.`
      yield {
        // An editor cannot mark a folder.
        at: wholeFile(joinPath(tree.root, misnamed ?? deeper ?? paths[0] ?? '')),
        subject: name,
        message: `${SKILLS_FOLDER}/${name} has no ${DOCUMENT_NAME}, so Open-Science will drop it from the Specialist. ${remedy}`,
      }
    }
  },
}
