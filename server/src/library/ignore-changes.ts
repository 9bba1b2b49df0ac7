// An ignore line goes by a file's path, so a copy or a move can change what is packed although no line has changed.
import { quotePaths } from '../core/phrases'
import { statOrNothing } from '../files/disk-file'
import type { FileTree, Omission } from '../files/file-tree'
import { IGNORE_FILES, type IgnoreRules } from '../files/ignore-rules'
import { unwantedBecause } from '../files/litter'
import { baseName, isWithin, joinPath, parentOf, relativePath } from '../files/paths'
import { isMarkerName } from '../workspace/discovery'
import type { Library } from './library'

/** Says of a path whether it would be ignored in the package at `root`, which need not be there yet. */
function ignoreTestAt(library: Library, root: string): (path: string, isFolder: boolean) => boolean {
  const own = IGNORE_FILES.map((name) => joinPath(root, name)).filter((file) => statOrNothing(file))
  const atTop = own.reduce((rules, file) => rules.with(file), library.view.ignores.above(root, false))
  const known = new Map([['', { rules: atTop, isIgnored: false }]])
  function stateOf(path: string, isFolder: boolean): { rules: IgnoreRules; isIgnored: boolean } {
    const outer = known.get(parentOf(path)) ?? stateOf(parentOf(path), true)
    const absolute = joinPath(root, path)
    const ruling = outer.rules.judge(absolute, isFolder)
    const state = {
      rules: isFolder ? outer.rules.inside(absolute) : outer.rules,
      isIgnored: ruling ? ruling !== 'kept' : outer.isIgnored,
    }
    if (isFolder) known.set(path, state)
    return state
  }
  return (path, isFolder) => stateOf(path, isFolder).isIgnored
}

/** For files that are about to be written to `root`. */
export function newlyIgnoredWarnings(library: Library, root: string, { files }: FileTree): string[] {
  const isIgnored = ignoreTestAt(library, root)
  const names = [...files.keys()].filter(
    (path) => !isMarkerName(path) && !path.split('/').some(unwantedBecause) && isIgnored(path, false),
  )
  const message = `In ${library.relative(root)}, an ignore file names ${quotePaths(names)}, so that will be left out when you package or export it. To keep a file in, write its path after a "!" in a .skillignore there.`
  return names.length > 0 ? [message] : []
}

function exposedWarnings(folder: string, cause: string, omissions: readonly Omission[]): string[] {
  const names = omissions.map(({ path, isFolder }) => (isFolder ? `${path}/` : path))
  const message = `${cause}, ${quotePaths(names)} will no longer be ignored, and will be packed. If that is private, list it in ${folder}/.skillignore afterwards.`
  return names.length > 0 ? [message] : []
}

/** For a Skill that moves to `root` with all that lies in its folder. */
export function exposedByMove(library: Library, tree: FileTree, root: string): string[] {
  const isIgnored = ignoreTestAt(library, root)
  const exposed = tree.omitted.filter(
    ({ path, isFolder, ignoredBy }) => ignoredBy && !isWithin(tree.root, ignoredBy.file) && !isIgnored(path, isFolder),
  )
  return exposedWarnings(library.relative(root), `Once ${baseName(root)} has moved`, exposed)
}

/** For a Skill whose ignore file the incoming version replaces with one that lacks a line. */
export function exposedByReplacing(library: Library, installed: FileTree, incoming: FileTree): string[] {
  const exposed = installed.omitted.filter(({ path, ignoredBy }) => {
    const next = ignoredBy && incoming.files.get(relativePath(installed.root, ignoredBy.file))
    return next && !incoming.files.has(path) && !next.decode().text.split(/\r?\n/).includes(ignoredBy.pattern)
  })
  const folder = library.relative(installed.root)
  return exposedWarnings(folder, `If you replace ${folder} and so its ignore file`, exposed)
}
