import { loadConnector } from '../connector/load-connector'
import { wholeFile } from '../core/diagnostic'
import { causeOf } from '../core/errors'
import type { CheckResult } from '../core/package'
import { checkFailed, diagnose } from '../core/rule'
import { type FileTree, treeOf } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'
import { baseName, joinPath } from '../files/paths'
import { type Selection, selectFiles } from '../files/select-files'
import { loadSkill, loadSpecialist } from '../judging/judge-folder'
import { loadRelease } from '../marketplace/load-release'
import { DOCUMENT_NAME } from '../open-science/skill-document'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { type PackageLocation, isLoneFile, isMarkerName } from './discovery'
import type { Overlay } from './overlay'

const isEssential = (path: string): boolean => isMarkerName(path.replace(/^skills\/[^/]+\//, ''))

/** The files of a Skill or Specialist, as they are saved. */
export const selectPackageFiles = (folder: string, selection: Selection = {}): FileTree =>
  selectFiles(folder, { isEssential, ...selection })

/** The file that holds a package's name. */
export const mainFileOf = ({ kind, path }: PackageLocation): string =>
  isLoneFile(kind) ? path : joinPath(path, kind === 'skill' ? DOCUMENT_NAME : PROFILE_NAME)

/** Never throws: a package that cannot be read is reported, and the others are still checked. */
export function loadPackage(location: PackageLocation, overlay: Overlay, savedTree: () => FileTree): LoadedPackage {
  const { kind, path } = location
  try {
    if (kind === 'connector') return loadConnector(path, overlay.open(path))
    if (kind === 'release') return loadRelease(path, overlay.open)
    return (kind === 'skill' ? loadSkill : loadSpecialist)(overlay.apply(savedTree()))
  } catch (error) {
    return { tree: treeOf(path, []), identities: [], check: () => unreadable(location, error) }
  }
}

export function unreadable(location: PackageLocation, error: unknown): CheckResult {
  const { kind, path } = location
  const file = mainFileOf(location)
  const message = `${baseName(file)} cannot be read, so nothing in this package was checked: ${causeOf(error)}.`
  const verdict = { name: null, description: null, installsAs: null, outcome: 'refused' as const }
  return {
    packages: kind === 'release' ? [] : [{ kind, path, file, ...verdict, fileCount: 0, size: 0 }],
    diagnostics: [diagnose(checkFailed, { at: wholeFile(file), message })],
  }
}
