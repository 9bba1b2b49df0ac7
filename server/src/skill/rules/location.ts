import { wholeFile } from '../../core/diagnostic'
import type { Reaction } from '../../core/host'
import { quote } from '../../core/phrases'
import { baseName, parentOf } from '../../files/paths'
import { documentWith } from '../../files/rules/examples'
import { type SkillRule, concernOf } from '../subject'

export const location: SkillRule = {
  code: 'skill/location',
  severity: 'error',
  summary: 'A chosen host will not find the Skill in this folder',
  why: 'Claude Code and Gemini CLI look only one level into their Skill folders, so they miss a Skill inside an extra folder, such as `skills/biology/audit`. Claude Code also reserves the folder name `synced`.',
  example: {
    targets: ['claude-code'],
    bad: { '.claude/skills/tables/audit/SKILL.md': documentWith() },
    good: { '.claude/skills/audit/SKILL.md': documentWith() },
  },
  *check({ tree, hosts, document, folderName }) {
    const above = parentOf(tree.root)
    const misses: Reaction = { severity: 'error', effect: 'will not find this Skill' }
    const isTooDeep = (folder: string): boolean => above.includes(`/${folder}/`) && !above.endsWith(`/${folder}`)
    const deep = tree.onDisk && concernOf(hosts, (host) => host.shallowFolders?.some(isTooDeep) && misses)
    const reserved = concernOf(hosts, (host) => host.reservedFolders?.includes(folderName ?? '') && misses)
    const at = wholeFile(document.source.file)
    if (deep)
      yield {
        at,
        hosts: deep.hosts,
        message: `This Skill is inside the extra folder ${quote(baseName(above))}, so ${deep.effect}. Move it directly under skills/.`,
      }
    else if (reserved)
      yield {
        at,
        hosts: reserved.hosts,
        message: `The folder name "${folderName}" is reserved, so ${reserved.effect}. Rename it.`,
      }
  },
}
