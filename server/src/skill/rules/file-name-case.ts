import { wholeFile } from '../../core/diagnostic'
import { documentWith, skillWith } from '../../files/rules/examples'
import { renameTo } from '../../files/rules/rename-to'
import { DOCUMENT_NAME } from '../../open-science/skill-document'
import { type SkillRule, concernOf } from '../subject'

export const fileNameCase: SkillRule = {
  code: 'skill/file-name-case',
  severity: 'warning',
  summary: 'The document is not named exactly SKILL.md',
  why: 'Any letter case imports, but on Linux the app lists only `SKILL.md`, and it drops any other from a Specialist.',
  example: { bad: { 'audit/skill.md': documentWith() }, good: skillWith() },
  *check({ document, documentPath, hosts, tree }) {
    const concern = documentPath !== DOCUMENT_NAME && concernOf(hosts, 'lowercaseFileName')
    if (!concern) return
    const { file } = document.source
    const message = `This file is named ${documentPath}, so ${concern.effect}. Name it SKILL.md.`
    yield {
      at: wholeFile(file),
      hosts: concern.hosts,
      message,
      fixes: tree.onDisk ? [renameTo(file, DOCUMENT_NAME)] : [],
    }
  },
}
