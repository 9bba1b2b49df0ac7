import { DiskFile, statOrNothing } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { GIT_IGNORE, type IgnoreRules } from '../files/ignore-rules'
import { unwantedBecause } from '../files/litter'
import { joinPath } from '../files/paths'
import { DiskView, MAX_WALKED_ENTRIES } from '../files/select-files'
import type { TreeFile } from '../files/tree-file'

/** Something that a commit holds. */
export interface CommittedFile {
  path: string
  kind: 'file' | 'link' | 'submodule'
  size: number
}

/**
 * What a commit of this folder would hold, which is all that a marketplace reads. Unlike an archive, it has dot files,
 * links, and what `.skillignore` names. Git is not run, since a check runs nothing that a repository can configure.
 */
export function committedFilesOf(tree: FileTree): CommittedFile[] {
  if (!tree.onDisk) return [...tree.files].map(([path, { size }]) => ({ path, kind: 'file', size }))
  const { folders, ignores } = new DiskView()
  const found: CommittedFile[] = []
  let walked = 0

  function walk(folder: string, inherited: IgnoreRules): void {
    const absolute = joinPath(tree.root, folder)
    const rules = folders.has(absolute, GIT_IGNORE) ? inherited.with(joinPath(absolute, GIT_IGNORE)) : inherited
    for (const entry of folders.listOrNothing(absolute)) {
      // The selector has already reported a folder that is this large.
      if (++walked > MAX_WALKED_ENTRIES) return
      const [path, file] = [joinPath(folder, entry.name), joinPath(absolute, entry.name)]
      if (rules.judge(file, entry.isDirectory()) || isSeldomCommitted(entry.name)) continue
      if (entry.isSymbolicLink()) found.push({ path, kind: 'link', size: 0 })
      else if (!entry.isDirectory())
        found.push({ path, kind: 'file', size: (tree.files.get(path) ?? statOrNothing(file))?.size ?? 0 })
      else if (folders.has(file, '.git')) found.push({ path, kind: 'submodule', size: 0 })
      else walk(path, rules)
    }
  }
  walk('', ignores.above(tree.root, folders.has(tree.root, '.git')).ofGit())
  return found
}

/** The files of a commit that an archive of `tree` would not hold. */
export const unpackedAmong = (files: readonly CommittedFile[], tree: FileTree): [string, TreeFile][] =>
  files.flatMap(({ path, kind, size }) => {
    const stats = kind === 'file' && size > 0 && !tree.files.has(path) && statOrNothing(joinPath(tree.root, path))
    return stats ? [[path, new DiskFile(joinPath(tree.root, path), stats)]] : []
  })

/** Most people have Git ignore these everywhere, in settings that Skillwright does not read. */
export const isSeldomCommitted = (name: string): boolean =>
  ['.git', '.skillwright', '.venv'].includes(name) || ['litter', 'dependencies'].includes(unwantedBecause(name) ?? '')
