import { plural, quotePaths } from '../core/phrases'
import type { DiskFile } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { FolderReader } from '../files/folder-reader'
import { isLicenceName, nearestLicences, recognizeLicence, repositoryAround } from '../files/licence'
import { baseName, parentOf, relativePath } from '../files/paths'
import { documentOf } from '../open-science/skill-verdict'
import { declaredLicence } from '../skill/licence-field'
import type { Caution } from './preview-types'
import type { Sources } from './sources'

export type Packages = Pick<Sources, 'roots' | 'treeOf'>

export interface LicenceOffer<Given> {
  sources: Given
  /** Call it once the packages have been read. It is empty where none lacks a licence, or all have been given one. */
  cautions: () => Caution[]
}

/** Finds the packages that would leave their repository's licence behind. With `isAccepted`, they get a copy of it. */
export function offerLicence<Given extends Packages>(sources: Given, isAccepted: boolean): LicenceOffer<Given> {
  const folders = new FolderReader()
  const lacking = new Map<string, DiskFile[]>()
  function treeOf(root: string): FileTree {
    const tree = sources.treeOf(root)
    const licences = licencesFor(tree, folders)
    if (licences.length === 0) return tree
    if (isAccepted) {
      const added = licences.map((file) => [baseName(file.path), file] as const)
      return { ...tree, files: new Map([...tree.files, ...added]) }
    }
    lacking.set(root, licences)
    return tree
  }
  function cautions(): Caution[] {
    if (lacking.size === 0) return []
    const paths = new Set([...lacking.values()].flat().map(({ path }) => path))
    const names = [...paths].map((path) => relativePath(repositoryAround(parentOf(path)) ?? '', path))
    const who = sources.roots.length === 1 ? 'The archive has' : plural(lacking.size, 'Skill has', 'Skills have')
    const message = `${who} no licence file, although the repository has ${quotePaths(names)}.`
    return [{ kind: 'no-licence', message, names }]
  }
  return { sources: { ...sources, treeOf }, cautions }
}

/** None for a package that has a licence file, even an ignored one, or that declares another licence. */
function licencesFor(tree: FileTree, folders: FolderReader): DiskFile[] {
  if (folders.listOrNothing(tree.root).some(({ name }) => isLicenceName(name))) return []
  const licences = nearestLicences(tree.root, folders)
  const document = licences.length > 0 ? documentOf(tree) : undefined
  const declared = document && declaredLicence(document)?.toLowerCase()
  const isDeclared = (file: DiskFile): boolean =>
    !!declared?.split(/\s+/).includes(recognizeLicence(file)?.toLowerCase() ?? '')
  return declared === undefined || licences.some(isDeclared) ? licences : []
}
