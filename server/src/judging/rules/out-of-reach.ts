import { plural, quotePath } from '../../core/phrases'
import { depthOf } from '../../files/paths'
import { RENAME_DOCUMENT } from '../../open-science/skill-document'
import { COUNT, skillSample } from './samples'
import type { ArchiveRule } from './telling'

export const outOfReach: ArchiveRule = {
  code: 'archive/out-of-reach',
  severity: 'error',
  summary: 'A Skill lies where Open-Science does not look',
  why: 'Open-Science looks for a SKILL.md at the top of an archive and under at most three folders, opens nested archives one level deep, and leaves out whatever lies under a name that starts with a dot. It does not tell you which Skills it missed. The ZIP download of a repository adds one folder at the top. In a folder, a `SKILL.md.txt` is reported as `skill/document-misnamed`.',
  example: { preview: 'packed', bad: { 'lab-main/skills/plates/count/SKILL.md': skillSample() }, good: COUNT },
  tell(cause) {
    const [name, group] = [quotePath(cause.name), cause.kind]
    const unseen = `Open-Science leaves out every file and folder whose name starts with a dot, so it will not see ${name}.`
    switch (cause.kind) {
      case 'root-too-deep':
        return {
          message: `${name} lies too deep, under ${plural(depthOf(cause.name), 'folder')}. Open-Science looks under at most ${cause.limit}, so it will not import this Skill.`,
          advice: 'Unpack the archive and package its folder with Skillwright, which puts each Skill at the top.',
          group,
        }
      case 'dot-prefix':
        return { message: unseen, advice: 'Make the archive with names that have no "./" in front.', group }
      case 'hidden':
        return { message: unseen, severity: 'warning', isOfArchive: true, group }
      case 'misnamed-document':
        return {
          message: `Open-Science looks for files named SKILL.md, so it will not see a Skill in ${name}.`,
          advice: RENAME_DOCUMENT,
          severity: 'warning',
          group,
        }
      case 'nested-twice':
        return {
          message: `Open-Science opens nested archives one level deep only, so it will find no SKILL.md in ${name}.`,
          advice: 'Put that archive directly in the outermost one.',
          group,
        }
      default:
        return false
    }
  },
}
