import type { FileTree } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'

export function loadSpecialist(tree: FileTree): LoadedPackage {
  throw new Error(`the Specialist in ${tree.root} is of a format that is not read yet`)
}
