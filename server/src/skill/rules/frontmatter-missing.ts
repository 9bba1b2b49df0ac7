import { matchAt } from '../../core/match-at'
import { quote } from '../../core/phrases'
import { PLACEHOLDER } from '../../core/placeholder'
import { skillWith } from '../../files/rules/examples'
import { suggestName } from '../../open-science/skill-name'
import { endOfKeys } from '../../syntax/yaml-lines'
import { fixWith } from '../edits'
import { isNameTaken } from '../name-fixes'
import { type SkillRule, concernOf, firstLine } from '../subject'

export const frontmatterMissing: SkillRule = {
  code: 'skill/frontmatter-missing',
  severity: 'error',
  summary: 'SKILL.md has no frontmatter',
  why: 'A host takes the name and the description from a block of YAML between two `---` lines at the very top of the file. On Windows, Git checks out a symbolic link as a file that holds only a path, and such a `SKILL.md` has no frontmatter either.',
  example: { bad: skillWith('Report each gap.\n'), good: skillWith() },
  *check(skill) {
    const { document, hosts, folderName } = skill
    const concern = document.fault?.kind === 'missing' && concernOf(hosts, 'noFrontmatter')
    if (!concern) return
    const { source } = document
    const link = linkTargetIn(source.text)
    if (link !== undefined) {
      const message = `This file holds only the path ${quote(link)}: it is a symbolic link that was checked out or unpacked as text, so ${concern.effect}. Replace it with a copy of that file, or clone again with "git clone -c core.symlinks=true".`
      yield { at: firstLine(document), hosts: concern.hosts, message }
      return
    }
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
            ...(matchAt(CLOSING_LINE, source.text, keysEnd) ? [] : [source.insert(keysEnd, `${source.eol}---`)]),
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

const CLOSING_LINE = /\s*[\r\n]---[ \t]*$/my

const MAX_LINK_LENGTH = 4096

/** Where links are off, Git writes a link as a file whose whole text is the path that it leads to. */
const linkTargetIn = (text: string): string | undefined =>
  text.length > MAX_LINK_LENGTH ? undefined : /^(?:\.{0,2}\/.*|[^\s:]+)\.md$/i.exec(text.trimEnd())?.[0]
