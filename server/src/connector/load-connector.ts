import type { LoadedPackage } from '../files/loaded-package'
import type { TreeFile } from '../files/tree-file'

export function loadConnector(path: string, file: TreeFile): LoadedPackage {
  throw new Error(`the template ${path} (${file.size} bytes) is of a format that is not read yet`)
}
