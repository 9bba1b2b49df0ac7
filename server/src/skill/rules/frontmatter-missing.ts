import { PLACEHOLDER } from '../../core/placeholder'
import { skillWith } from '../../files/rules/examples'
import { endOfKeys } from '../../syntax/yaml-lines'
import { fixWith } from '../edits'
import { suggestName } from '../name'
import { isNameTaken } from '../name-fixes'
import { type SkillRule, concernOf, firstLine } from '../subject'

export const frontmatterMissing: SkillRule = {
  code: 'skill/frontmatter-missing',
  severity: 'error',
  summary: 'SKILL.md has no frontmatter',
  why: 'A host takes the name and the description from a block of YAML between two `---` lines at the very top of the file.',
  example: { bad: skillWith('Report each gap.\n'), good: skillWith() },
  *check(skill) {
    const { document, hosts, folderName } = skill
    const concern = document.fault?.kind === 'missing' && concernOf(hosts, 'noFrontmatter')
    if (!concern) return
    const { source } = document
    const name = suggestName(folderName ?? '') ?? 'my-skill'
    const keysEnd = /^(name|description): /i.test(source.text) ? endOfKeys(source.text, 0) : undefined
    const block = [
      '---',
      `name: ${name}`,
      `description: ${PLACEHOLDER} with what this Skill does and when to use it.`,
      '---',
      '',
    ]
    const fixes =
      keysEnd === undefined
        ? fixWith('Add a frontmatter', isNameTaken(skill, name) ? 'manual' : 'unsafe', [
            source.insert(0, block.join(source.eol)),
          ])
        : fixWith('Put "---" lines around the keys', 'unsafe', [
            source.insert(0, `---${source.eol}`),
            source.insert(keysEnd, `${source.eol}---`),
          ])
    const cause = source.text.trim() === '' ? 'This file is empty' : 'This file has no frontmatter'
    yield {
      at: firstLine(document),
      hosts: concern.hosts,
      message: `${cause}, so ${concern.effect}. Start it with "---", a name, a description and "---", each on its own line.`,
      fixes,
    }
  },
}
