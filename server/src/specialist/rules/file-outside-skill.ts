import { wholeFile } from '../../core/diagnostic'
import { baseName, joinPath, parentOf } from '../../files/paths'
import { isDocumentName } from '../../open-science/skill-document'
import { SKILLS_FOLDER } from '../../open-science/specialist-files'
import type { SpecialistRule } from '../specialist'
import { BUNDLING, SKILL_SAMPLE, specialistSample } from './samples'

const IN_A_MISNAMED_FOLDER = /^skills?\/[^/]+\/skill\.md$/i

export const fileOutsideSkill: SpecialistRule = {
  code: 'specialist/file-outside-skill',
  severity: 'warning',
  summary: 'A file in skills/ is not inside any Skill',
  why: 'Open-Science takes a Skill only from skills/<name>/. It ignores a file directly in skills/, and a folder named Skills or skill.',
  example: { bad: specialistSample({ 'skills/SKILL.md': SKILL_SAMPLE }), good: specialistSample(BUNDLING) },
  *check({ tree }) {
    for (const path of tree.files.keys()) {
      const problem = problemWith(path)
      if (problem) yield { at: wholeFile(joinPath(tree.root, path)), subject: path, message: problem }
    }
  },
}

function problemWith(path: string): string | undefined {
  if (IN_A_MISNAMED_FOLDER.test(path) && !path.startsWith(`${SKILLS_FOLDER}/`)) {
    return `Open-Science looks for a Specialist's Skills only in ${SKILLS_FOLDER}/, so it will ignore ${parentOf(path)}. Rename the top folder.`
  }
  if (parentOf(path) !== SKILLS_FOLDER) return undefined
  const remedy = isDocumentName(baseName(path))
    ? 'Move it into a folder that has the name of the Skill.'
    : /\.(zip|skill)$/i.test(path)
      ? 'Unpack it into a folder that has the name of the Skill.'
      : "Move it into a Skill's folder, or to the top of the Specialist."
  return `${baseName(path)} lies directly in ${SKILLS_FOLDER}/, so Open-Science will ignore it. ${remedy}`
}
