import { type Place, wholeFile } from '../../core/diagnostic'
import { quote } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import { type FileTree, foldersOf } from '../file-tree'
import { baseName, caseBlindKey, joinPath, parentOf, unsafePathCause } from '../paths'
import { skillWith } from './examples'

const DEVICE = /^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)/i
// eslint-disable-next-line no-control-regex -- Windows forbids these too
const FORBIDDEN = /[<>:"|?*\0-\x1F]/

export const unportableName: Rule<FileTree> = {
  code: 'files/unportable-name',
  severity: 'warning',
  summary: 'Windows, or a disk that ignores letter case, cannot hold this name',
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
      // Such a path refuses a whole Specialist, which its own rules report.
      if (isSpecialist && (unsafePathCause(path) !== undefined || baseName(path) === '.')) continue
      const problem = windowsProblem(baseName(path))
      if (problem) yield { at: at(path), message: `Windows cannot hold ${path}, whose name ${problem}. Rename it.` }
      const key = caseBlindKey(path)
      const twin = seen.get(key)
      seen.set(key, path)
      // So do twin files. Twins in twin folders are one fault.
      if (twin === undefined || parentOf(twin) !== parentOf(path) || (isSpecialist && tree.files.has(path))) continue
      yield {
        at: at(path),
        message: `${twin} and ${path} are one name on Windows and macOS, where one will replace the other. Rename one.`,
      }
    }
  },
}

function windowsProblem(name: string): string | undefined {
  if (FORBIDDEN.test(name)) return `has ${quote(FORBIDDEN.exec(name)?.[0] ?? '')} in it`
  if (/[. ]$/.test(name)) return 'ends in a dot or a space'
  return DEVICE.test(name) ? 'is that of a device there' : undefined
}
