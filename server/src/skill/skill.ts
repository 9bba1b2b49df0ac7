import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import type { SkillDocument } from '../open-science/skill-document'
import { documentOf, documentPathIn } from '../open-science/skill-verdict'

/** Where a Skill lies: in a folder of its own, in a Skill archive, or under a Specialist's `skills/`. */
export type Placement = 'folder' | 'archive' | 'bundled'

export interface Skill {
  tree: FileTree
  placement: Placement
  /** Null at the top of an archive. */
  folderName: string | null
  /** `SKILL.md`, in the letter case that it has. */
  documentPath: string
  document: SkillDocument
  /** The files of the Skill that installs under this name from the same package. */
  companion?: (name: string) => FileTree | undefined
}

/** Undefined where the tree has no `SKILL.md` in any letter case. */
export function readSkill(tree: FileTree, placement: Placement): Skill | undefined {
  const [documentPath, document] = [documentPathIn(tree), documentOf(tree)]
  if (documentPath === undefined || !document) return undefined
  const folderName = /!\/?$/.test(tree.root) && !tree.onDisk ? null : baseName(tree.root)
  return { tree, placement, folderName, documentPath, document }
}
