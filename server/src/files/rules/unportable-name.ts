import { type Place, wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import { type FileTree, foldersOf } from '../file-tree'
import { baseName, caseBlindKey, joinPath, parentOf, unsafePathCause } from '../paths'
import { windowsNameProblem } from '../windows-names'
import { skillWith } from './examples'

export const unportableName: Rule<FileTree> = {
  code: 'files/unportable-name',
  severity: 'warning',
  summary: 'A file name will not work on Windows or macOS',
  why: 'Windows forbids `< > : " | ? *`, a dot or space at the end of a name, and device names such as `aux` and `con`. On Windows and macOS, two names that differ only in letter case or in how an accent is stored are one file.',
  example: {
    bad: skillWith(undefined, { 'scripts/aux.py': 'print(1)' }),
    good: skillWith(undefined, { 'scripts/helpers.py': 'print(1)' }),
  },
  *check(tree) {
    const at = (path: string): Place => wholeFile(joinPath(tree.root, path))
    const seen = new Map<string, string>()
    const isSpecialist = tree.files.has('specialist.json')
    for (const path of [...foldersOf(tree), ...tree.files.keys()]) {
      // In a Specialist, `specialist/unsafe-path` already reports such a path.
      if (isSpecialist && (unsafePathCause(path) !== undefined || baseName(path) === '.')) continue
      const problem = windowsNameProblem(baseName(path))
      if (problem)
        yield { at: at(path), message: `Windows does not allow the name of ${path}, which ${problem}. Rename it.` }
      const key = caseBlindKey(path)
      const twin = seen.get(key)
      seen.set(key, path)
      // It also reports clashing files. A clash of two folders is reported once, and not for each file in them.
      if (twin === undefined || parentOf(twin) !== parentOf(path) || (isSpecialist && tree.files.has(path))) continue
      yield {
        at: at(path),
        message: `${twin} and ${path} count as the same name on Windows and macOS, where one will replace the other. Rename one.`,
      }
    }
  },
}
