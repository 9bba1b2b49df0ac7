import { quotePath } from '../../core/phrases'
import { ancestry, isWithin, relativePath } from '../../files/paths'
import { packedWith, skillSample } from './samples'
import type { ArchiveRule } from './telling'

export const nameTaken: ArchiveRule = {
  code: 'archive/name-taken',
  severity: 'warning',
  summary: 'Two Skills of a bundle have the same name',
  why: 'Open-Science adds -2, -3 and so on to the later ones, so whatever refers to them by name gets the first. Identical copies are installed once.',
  example: packedWith(
    { 'old/count/SKILL.md': skillSample('count', 'Count by eye.') },
    { 'plot/SKILL.md': skillSample('plot') },
  ),
  tell(cause) {
    if (cause.kind === 'copy') {
      const message = `This is an identical copy of ${seenFrom(cause.path, cause.original)}, so Open-Science will install "${cause.installsAs}" once.`
      return { message, severity: 'info' }
    }
    if (cause.kind !== 'name-taken') return false
    const message = `Open-Science will install this Skill as "${cause.installsAs}", since ${seenFrom(cause.path, cause.holder)} already has the name "${cause.wanted}".`
    return { message, advice: 'Give each its own name.' }
  },
}

/** The other file's path, from the deepest folder that holds both. */
const seenFrom = (file: string, other: string): string =>
  quotePath(relativePath([...ancestry(file)].find((folder) => isWithin(folder, other)) ?? '', other))
