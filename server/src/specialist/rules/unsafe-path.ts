import { wholeFile } from '../../core/diagnostic'
import { joinPath } from '../../files/paths'
import { REFUSED } from '../formats'
import type { SpecialistRule } from '../specialist'
import { specialistSample } from './samples'

export const unsafePath: SpecialistRule = {
  code: 'specialist/unsafe-path',
  severity: 'error',
  summary: 'A path in a Specialist is unsafe, or the same as another on some disks',
  why: 'Open-Science refuses the whole archive for one path with a backslash or a drive letter, or for two that differ only in letter case or in how an accent is encoded.',
  example: {
    bad: specialistSample({ 'Notes.md': 'Ferns.\n', 'notes.md': 'Mosses.\n' }),
    good: specialistSample({ 'ferns.md': 'Ferns.\n', 'mosses.md': 'Mosses.\n' }),
  },
  check: ({ tree, unsafePaths }) =>
    unsafePaths.map(({ path, cause }) => ({
      at: wholeFile(joinPath(tree.root, path)),
      subject: path,
      message: `${path} ${cause}, so ${REFUSED}. Rename it.`,
    })),
}
