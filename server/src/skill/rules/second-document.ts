import { wholeFile } from '../../core/diagnostic'
import { baseName, joinPath } from '../../files/paths'
import { documentWith, skillWith } from '../../files/rules/examples'
import { DOCUMENT_NAME } from '../../open-science/skill-document'
import { type SkillRule, type SkillSubject, concernOf } from '../subject'

export const innerDocumentsOf = ({ tree, documentPath }: SkillSubject): string[] =>
  [...tree.files.keys()].filter((path) => path !== documentPath && baseName(path) === DOCUMENT_NAME)

export const secondDocument: SkillRule = {
  code: 'skill/second-document',
  severity: 'error',
  summary: 'The Skill holds a second SKILL.md',
  why: 'An upload to Claude must hold exactly one `SKILL.md`, as its users report. To Open-Science, a deeper one is an ordinary file.',
  example: {
    targets: ['claude-upload'],
    bad: skillWith(undefined, { 'demo/SKILL.md': documentWith() }),
    good: skillWith(),
  },
  *check(skill) {
    const { tree, hosts } = skill
    const concern = concernOf(hosts, 'secondDocument')
    if (!concern) return
    for (const path of innerDocumentsOf(skill)) {
      const message = `${path} is a second SKILL.md, so ${concern.effect}. Rename it, or list it in .skillignore.`
      yield { at: wholeFile(joinPath(tree.root, path)), hosts: concern.hosts, message }
    }
  },
}
