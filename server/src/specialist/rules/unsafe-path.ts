import { wholeFile } from '../../core/diagnostic'
import { unsafePathCause } from '../../files/paths'
import { type Cause, causesOf } from '../../open-science/cause'
import { REFUSED } from '../formats'
import type { SpecialistRule } from '../specialist'
import { specialistSample } from './samples'

export const unsafePath: SpecialistRule = {
  code: 'specialist/unsafe-path',
  severity: 'error',
  summary: 'A path in a Specialist is unsafe, or the same as another on some disks',
  why: 'Open-Science refuses the whole archive for one path with a backslash or a drive letter, or for two that differ only in letter case or in how an accent is encoded. In an archive, the same faults are `archive/unsafe-path` and `archive/repeated-path`.',
  example: {
    bad: specialistSample({ 'Notes.md': 'Ferns.\n', 'notes.md': 'Mosses.\n' }),
    good: specialistSample({ 'ferns.md': 'Ferns.\n', 'mosses.md': 'Mosses.\n' }),
  },
  check: ({ tree, causes }) =>
    causesOf(tree.onDisk ? causes : [], 'unsafe-path', 'repeated-path', 'file-and-folder').map((cause) => ({
      at: wholeFile(cause.path),
      subject: cause.name,
      message: `${cause.name} ${problemOf(cause)}, so ${REFUSED}. Rename it.`,
    })),
}

function problemOf(cause: Cause): string | undefined {
  if (cause.kind === 'unsafe-path') return unsafePathCause(cause.name)
  if (cause.kind !== 'repeated-path') return "differs from a folder's name only in letter case or in its accents"
  const isOfAccents = cause.twin.normalize() === cause.name.normalize()
  return `differs from ${cause.twin} only in ${isOfAccents ? 'how its accents are encoded' : 'letter case'}`
}
