// What a change to a library does to the files that are ignored.
import { quotePaths } from '../core/phrases'
import type { FileTree } from '../files/file-tree'
import { IgnoreFile } from '../files/ignore-file'
import { type IgnoreTest, exposedWarnings, ignoreTestAt, ignoresAfter } from '../files/ignore-forecast'
import { isWanted } from '../files/litter'
import { baseName, joinPath, relativePath } from '../files/paths'
import { isMarkerName } from '../workspace/discovery'
import type { Library } from './library'

function leftOutWarnings(folder: string, { files }: FileTree, isIgnored: IgnoreTest): string[] {
  const names = [...files.keys()].filter((path) => !isMarkerName(path) && isWanted(path) && isIgnored(path, false))
  const message = `In ${folder}, an ignore file names ${quotePaths(names)}, so that will be left out when you package or export it. To keep a file in, write "!" and its path in a .skillignore beside its SKILL.md.`
  return names.length > 0 ? [message] : []
}

/** For a Skill that is about to be written to `folder`, which is or lies in the package at `root`. */
export function newlyIgnoredWarnings(library: Library, tree: FileTree, folder: string, root = folder): string[] {
  const [isIgnored, within] = [ignoreTestAt(library.view.ignores, root), relativePath(root, folder)]
  const shown = within === '' ? library.relative(folder) : joinPath(baseName(root), within)
  return leftOutWarnings(shown, tree, (path) => isIgnored(joinPath(within, path), false))
}

/** For a Skill that moves to `root` with all that lies in its folder. */
export function warningsOfMove(library: Library, tree: FileTree, root: string): string[] {
  const isIgnored = ignoreTestAt(ignoresAfter([{ from: tree.root, to: root }]), root)
  const exposed = tree.omitted.filter(({ path, isFolder, ignoredBy }) => ignoredBy && !isIgnored(path, isFolder))
  return [
    ...exposedWarnings(library.relative(root), `Once ${baseName(root)} has moved`, exposed),
    ...leftOutWarnings(library.relative(root), tree, isIgnored),
  ]
}

/** For a Skill whose ignore file the incoming version replaces with one that lacks a line. */
export function exposedByReplacing(library: Library, installed: FileTree, incoming: FileTree): string[] {
  const replaced = new Map<string, IgnoreFile>()
  const exposed = installed.omitted.filter(({ path, isFolder, ignoredBy }) => {
    const next = ignoredBy && incoming.files.get(relativePath(installed.root, ignoredBy.file))
    if (!next || incoming.files.has(path)) return false
    const lines = replaced.get(ignoredBy.file) ?? IgnoreFile.of(ignoredBy.file, next.decode().text)
    replaced.set(ignoredBy.file, lines)
    return !lines.ignores(joinPath(installed.root, path), isFolder)
  })
  const folder = library.relative(installed.root)
  return exposedWarnings(folder, `If you replace ${folder} and so its ignore file`, exposed)
}
