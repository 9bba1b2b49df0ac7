import type { Edit } from '../../core/diagnostic'
import { matchAt } from '../../core/match-at'
import { quote } from '../../core/phrases'
import { PLACEHOLDER } from '../../core/placeholder'
import type { SourceText } from '../../core/source-text'
import { skillWith } from '../../files/rules/examples'
import { suggestName } from '../../open-science/skill-name'
import { spanAt } from '../../syntax/repair'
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
    const block = [
      '---',
      `name: ${name}`,
      `description: ${PLACEHOLDER} with what this Skill does and when to use it.`,
      '---',
      '',
    ]
    const aroundKeys = fencesAroundKeys(source)
    const fixes = aroundKeys
      ? fixWith('Put "---" lines around the keys', 'unsafe', aroundKeys)
      : fixWith('Add a frontmatter', isNameTaken(skill, name) ? 'manual' : 'unsafe', [
          source.insert(0, block.join(source.eol)),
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

/** The keys in a block of code, as a chat shows them. */
const KEYS_IN_CODE = /^(```ya?ml)\r?\n(?:(?:[\w-]+:| ).*\r?\n){2,100}```(?![^\r\n])/
const CLOSING_LINE = /\s*[\r\n]---[ \t]*$/my

/** Undefined where the file does not start with keys. */
function fencesAroundKeys(source: SourceText): Edit[] | undefined {
  const { text, eol } = source
  const [inCode, opening] = KEYS_IN_CODE.exec(text) ?? []
  if (inCode && opening && /^name:/m.test(inCode) && /^description:/m.test(inCode))
    return [spanAt(0, opening.length), spanAt(inCode.length - 3, 3)].map((span) => source.replace(span, '---'))
  const keysEnd = /^(name|description): /i.test(text) ? endOfKeys(text, 0) : undefined
  if (keysEnd === undefined) return undefined
  const closing = matchAt(CLOSING_LINE, text, keysEnd) ? [] : [source.insert(keysEnd, `${eol}---`)]
  return [source.insert(0, `---${eol}`), ...closing]
}

const MAX_LINK_LENGTH = 4096

/** Where links are off, Git writes a link as a file whose whole text is the path that it leads to. */
const linkTargetIn = (text: string): string | undefined =>
  text.length > MAX_LINK_LENGTH ? undefined : /^(?:\.{0,2}\/.*|[^\s:]+)\.md$/i.exec(text.trimEnd())?.[0]
