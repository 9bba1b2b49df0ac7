// The paths that lead through a Skill's own folder, which a rename of that folder would break.
import { posix } from 'node:path'
import type { Edit } from '../core/diagnostic'
import type { SourceText } from '../core/source-text'
import { type FileTree, foldersOf, sourceOf } from '../files/file-tree'
import { baseName, parentOf } from '../files/paths'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { isMarkdown } from '../skill/mentions'
import { selectPackageFiles } from '../workspace/load-package'
import type { Workspace } from '../workspace/workspace'
import { asPattern } from './resources'

const PATH_BEFORE = /[^\s"'`<>()[\]=|,;]*$/
const PATH_AFTER = /^[^\s"'`<>()[\]|,;:#?*\\]*/
const MAX_PATH = 300

/**
 * Changes `skills/old/scripts/a.py`, `../old/SKILL.md` and the like. It looks in the Skill at `folder`, in the Skills
 * beside it, and in the profiles of `specialists`. Farther away, the old name may mean another Skill.
 */
export function editsForRenamedFolder(
  workspace: Workspace,
  { folder, oldName, newName }: { folder: string; oldName: string; newName: string },
  specialists: readonly string[],
): Edit[] {
  const treeAt = (root: string): FileTree => workspace.overlay.apply(selectPackageFiles(root))
  const own = treeAt(folder)
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}_.-])${asPattern(oldName)}(?![\p{L}\p{N}_-]|\.\w)`, 'gu')
  const has = (tree: FileTree, path: string): boolean =>
    tree.files.has(path) || foldersOf(tree).has(path.replace(/\/$/, ''))

  function leadsThroughFolder(tree: FileTree, source: SourceText, start: number): boolean {
    const end = start + oldName.length
    const before = PATH_BEFORE.exec(source.text.slice(Math.max(start - MAX_PATH, 0), start))?.[0] ?? ''
    const after = PATH_AFTER.exec(source.text.slice(end, end + MAX_PATH))?.[0].replace(/\.+$/, '') ?? ''
    // A Skill may hold a folder of its own name, such as a Python package.
    const isInnerPath = isMarkdown(source.file) && has(tree, posix.normalize(before + oldName + after))
    if (isInnerPath || before.includes('://')) return false
    if (/^(\.\/)?$/.test(before)) return after.length > 1 && has(own, after.slice(1))
    const leadsToParent = (base: string): boolean =>
      posix.resolve('/', base, before) === posix.resolve('/', parentOf(folder))
    if (before.startsWith('../') && [parentOf(source.file), tree.root].some(leadsToParent)) return true
    return before.endsWith('/') && ['skills', baseName(parentOf(folder))].includes(baseName(before.slice(0, -1)))
  }

  const editsIn = (tree: FileTree, path: string): Edit[] => {
    const source = sourceOf(tree, path)
    if (source?.encoding !== 'utf-8') return []
    return [...source.text.matchAll(pattern)]
      .filter(({ index }) => leadsThroughFolder(tree, source, index))
      .map(({ index }) => source.replace({ start: index, end: index + oldName.length }, newName))
  }
  const beside = workspace.catalog
    .all('skill')
    .filter(({ path }) => path !== folder && parentOf(path) === parentOf(folder))
  const inSkill = (tree: FileTree): Edit[] =>
    [...tree.files.keys()].filter(isMarkdown).flatMap((path) => editsIn(tree, path))
  return [
    ...inSkill(own),
    ...beside.flatMap(({ path }) => inSkill(treeAt(path))),
    ...specialists.flatMap((path) => editsIn(treeAt(path), PROFILE_NAME)),
  ]
}
