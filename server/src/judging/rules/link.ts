import { quotePath } from '../../core/phrases'
import { packedWith } from './samples'
import type { ArchiveRule } from './telling'

export const link: ArchiveRule = {
  code: 'archive/link',
  severity: 'warning',
  summary: 'An archive holds a symbolic link',
  why: "In a Skill, Open-Science installs a link as a small text file that holds the path of its target. It refuses a Specialist's archive that has one.",
  example: packedWith({ 'count/notes.md': { linkTo: '../notes.md' } }, { 'count/notes.md': 'Notes\n' }),
  tell(cause) {
    if (cause.kind !== 'link') return false
    const advice = 'Put a copy of the file in its place.'
    if (cause.effect !== 'none') return { clause: 'is a symbolic link', advice }
    const message = `${quotePath(cause.name)} is a symbolic link. Open-Science will install a small text file that holds its target's path.`
    return { message, advice, group: cause.kind }
  },
}
