import { type ZipContent, zipSizeAgainst } from '../archive/zip-size'
import { compareText } from '../core/diagnostic'
import type { FileTree } from '../files/file-tree'
import { depthOf, joinPath } from '../files/paths'
import { type Listing, highest, withinRoot } from '../open-science/listing'
import type { Release } from '../open-science/release'
import { isDocumentName } from '../open-science/skill-document'

/** The archive that some folders would give. What is judged is what is written. */
export interface PlannedListing extends Listing {
  content: ZipContent
}

/** `trees` go by their folders in the archive, where `''` is the top. `path` stands for the whole. */
export function planListing(path: string, trees: ReadonlyMap<string, FileTree>): PlannedListing {
  const content = [...trees].flatMap(([root, tree]) => contentOf(root, tree))
  return {
    content,
    entries: content.map(([name, file]) => ({ name, size: file.size, open: () => file })),
    pathOf(name) {
      const root = trees.has('') ? '' : (name.split('/', 1)[0] ?? '')
      return joinPath(trees.get(root)?.root ?? path, withinRoot(root, name))
    },
    sizeAgainst: (limit) => zipSizeAgainst(content, limit),
    sourceOf: (root) => trees.get(root),
  }
}

/** A Skill's `SKILL.md` comes first, so that the app finds the Skill even where not all of its files fit. */
export const contentOf = (root: string, { files }: FileTree): ZipContent =>
  [...files]
    .sort(([a], [b]) => Number(isDocumentName(b)) - Number(isDocumentName(a)) || compareText(a, b))
    .map(([name, file]) => [joinPath(root, name), file])

/** Whether a Skill's files lie so deep that a folder around them would get it refused. */
export const isTooDeepToWrap = ({ files }: FileTree, { limits }: Release): boolean =>
  highest([...files.keys()], depthOf) >= limits.skill.depth.limit
