// An ignore line goes by a file's path, so a copy or a move can change what is packed although no line has changed.
import { memoize } from '../core/lazy'
import { quotePaths } from '../core/phrases'
import { statOrNothing } from '../files/disk-file'
import type { FileTree, Omission } from '../files/file-tree'
import { patternMatcher } from '../files/ignore-file'
import { IGNORE_FILES, type IgnoreRules } from '../files/ignore-rules'
import { isWanted } from '../files/litter'
import { baseName, joinPath, parentOf, relativePath } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { isMarkerName } from '../workspace/discovery'
import type { Library } from './library'

/** Says of a path whether it would be ignored in a package at `root`, whose own ignore files now lie under `source`. */
function ignoreTestAt(library: Library, root: string, source = root): (path: string, isFolder: boolean) => boolean {
  const byFolder = new Map<string, IgnoreRules>()
  function rulesIn(folder: string): IgnoreRules {
    const known = byFolder.get(folder)
    if (known) return known
    const place = joinPath(root, folder)
    const outer = folder === '' ? library.view.ignores.above(root, false) : rulesIn(parentOf(folder)).inside(place)
    const own = IGNORE_FILES.map((name) => joinPath(source, joinPath(folder, name))).filter((file) =>
      statOrNothing(file),
    )
    const rules = own.reduce((some, file) => some.with(file, place), outer)
    byFolder.set(folder, rules)
    return rules
  }
  return (path, isFolder) => typeof rulesIn(parentOf(path)).judge(joinPath(root, path), isFolder) === 'object'
}

/** For a Skill that is about to be written to `folder`, which is or lies in the package at `root`. */
export function newlyIgnoredWarnings(library: Library, { files }: FileTree, folder: string, root = folder): string[] {
  const [isIgnored, within] = [ignoreTestAt(library, root), relativePath(root, folder)]
  const names = [...files.keys()].filter(
    (path) => !isMarkerName(path) && isWanted(path) && isIgnored(joinPath(within, path), false),
  )
  const shown = relativePath(parentOf(library.root), folder)
  const message = `In ${shown}, an ignore file names ${quotePaths(names)}, so that will be left out when you package or export it. To keep a file in, write its path after a "!" in ${shown}/.skillignore.`
  return names.length > 0 ? [message] : []
}

function exposedWarnings(folder: string, cause: string, omissions: readonly Omission[]): string[] {
  const names = omissions.map(({ path, isFolder }) => (isFolder ? `${path}/` : path))
  const message = `${cause}, ${quotePaths(names)} will no longer be ignored, and will be packed. If that is private, list it in ${folder}/.skillignore afterwards.`
  return names.length > 0 ? [message] : []
}

/** For a Skill that moves to `root` with all that lies in its folder. */
export function exposedByMove(library: Library, tree: FileTree, root: string): string[] {
  const isIgnored = ignoreTestAt(library, root, tree.root)
  const exposed = tree.omitted.filter(({ path, isFolder, ignoredBy }) => ignoredBy && !isIgnored(path, isFolder))
  return exposedWarnings(library.relative(root), `Once ${baseName(root)} has moved`, exposed)
}

const matcherOf = memoize((file: TreeFile) => patternMatcher().add(file.decode().text))

/** For a Skill whose ignore file the incoming version replaces with one that lacks a line. */
export function exposedByReplacing(library: Library, installed: FileTree, incoming: FileTree): string[] {
  const exposed = installed.omitted.filter(({ path, isFolder, ignoredBy }) => {
    const file = ignoredBy && relativePath(installed.root, ignoredBy.file)
    const next = file && incoming.files.get(file)
    if (!next || incoming.files.has(path)) return false
    const seen = relativePath(parentOf(ignoredBy.file), joinPath(installed.root, path))
    return !matcherOf(next).ignores(isFolder ? `${seen}/` : seen)
  })
  const folder = library.relative(installed.root)
  return exposedWarnings(folder, `If you replace ${folder} and so its ignore file`, exposed)
}
