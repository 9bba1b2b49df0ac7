import { wholeFile } from '../../core/diagnostic'
import { groupBy } from '../../core/group-by'
import { lazy } from '../../core/lazy'
import { quote, quotePaths } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import { type FileTree, sortedFiles } from '../file-tree'
import { baseName, isWithin, joinPath, relativePath, withinAny } from '../paths'
import { skillWith } from './examples'
import { leaveOut } from './leave-out'

export const ignoreCase: Rule<FileTree> = {
  code: 'files/ignore-case',
  severity: 'warning',
  summary: 'A file is packed although an ignore line names it in another letter case',
  why: 'Git on Windows and macOS takes `*.csv` to cover `PATIENTS.CSV`, so you may never see that file in a commit. Skillwright packs the same files on every system, and so goes by the exact letters. Instruments often write their endings in capitals.',
  example: {
    bad: skillWith(undefined, { '.gitignore': '*.csv', 'PLATE.CSV': 'a,b' }),
    good: skillWith(undefined, { '.gitignore': '*.csv\n*.CSV', 'PLATE.CSV': 'a,b' }),
  },
  *check(tree) {
    const files = lazy(() => sortedFiles(tree))
    for (const [line, misses] of groupBy([...(tree.nearlyIgnored ?? [])], ([, line]) => line)) {
      // Many a .gitignore has `Scripts/`, for a Python environment on Windows.
      const paths = misses.flatMap(([path]) => (baseName(path) === 'scripts' ? [] : relativePath(tree.root, path)))
      const isMissed = withinAny(paths)
      const [file] = files().find(([path]) => isMissed(path)) ?? []
      if (file === undefined) continue
      yield {
        at: wholeFile(joinPath(tree.root, file)),
        subject: line.pattern,
        message: `${quotePaths(paths)} will be packed, because ${quote(line.pattern)} in ${baseName(line.file)} is written in another letter case. If it is private, add a line with the exact letters. If it belongs in the package, write "!" and its path in .skillignore.`,
        fixes: leaveOut(tree, paths.find((path) => isWithin(path, file)) ?? file),
      }
    }
  },
}
