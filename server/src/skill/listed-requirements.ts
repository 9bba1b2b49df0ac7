import type { Fix } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import type { FileTree } from '../files/file-tree'
import { type Requirement, isRequirementsFile, requirementsIn } from '../script/requirements'
import { readableSource } from './skill-texts'

export interface ListedRequirement extends Requirement {
  source: SourceText
}

/** The packages that a Skill's `requirements.txt` files ask an index for. */
export const requirementsOf = memoize((tree: FileTree): ListedRequirement[] =>
  [...tree.files.keys()].filter(isRequirementsFile).flatMap((path) => {
    const source = readableSource(tree, path)
    if (!source) return []
    return requirementsIn(source.text).flatMap((found) => (found.rest.startsWith('@') ? [] : { ...found, source }))
  }),
)

export const removeRequirement = (requirement: ListedRequirement, safety: Fix['safety']): Fix => ({
  title: `Remove ${requirement.name}`,
  safety,
  edits: [requirement.source.replace(requirement.source.wholeLines(requirement), '')],
})
