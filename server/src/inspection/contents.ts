import { type FileTree, treeOf } from '../files/file-tree'
import { bundledFolders } from '../open-science/specialist-files'

/** One package as `inspect` and `diff` see it, whatever the app would say of it. */
export interface Contents {
  kind: 'skill' | 'specialist'
  /** What is imported. A Specialist's holds its bundled Skills. */
  tree: FileTree
  /** What lies in its folder and is not imported, such as dot files. Another host may still get it. */
  beside: FileTree
  /** Relative paths of the files whose content could not be had. */
  unread: string[]
  /** The folder of the Specialist that bundles it. */
  owner?: string
}

/** The packages of a folder or an archive, read one by one. */
export interface Holdings {
  /** About how many there are, for showing progress. */
  count: number
  packages: Iterable<Contents>
  /** Sentences on what could not be searched for packages. It is whole once they have all been read. */
  gaps: string[]
}

/** A package, and after a Specialist its bundled Skills. What lies beside those counts as the Specialist's. */
export const withBundled = (contents: Contents): Contents[] => [
  contents,
  ...[...(contents.kind === 'specialist' ? bundledFolders(contents.tree).values() : [])].map((tree): Contents => ({
    kind: 'skill',
    tree,
    beside: treeOf(tree.root, []),
    unread: [],
    owner: contents.tree.root,
  })),
]

/** A Specialist's files without those of its bundled Skills. */
export const ownFilesOf = ({ kind, tree }: Contents): FileTree =>
  kind === 'skill'
    ? tree
    : { ...tree, files: new Map([...tree.files].filter(([path]) => !/^skills\/[^/]+\//.test(path))) }

export const contentsOfTree = (kind: Contents['kind'], tree: FileTree): Contents => ({
  kind,
  tree,
  beside: treeOf(tree.root, []),
  unread: [],
})
