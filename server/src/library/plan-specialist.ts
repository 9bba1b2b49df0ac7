import { quote } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { type FileTree, digestOf } from '../files/file-tree'
import { joinPath } from '../files/paths'
import { additionsTo } from '../inspection/compare'
import type { Candidate } from '../judging/judgement'
import { SKILLS_FOLDER } from '../open-science/specialist-files'
import { isSameName, listedIn, readSpecialist } from '../specialist/specialist'
import {
  comparison,
  differences,
  differsFrom,
  importedDigest,
  installedFiles,
  isEdited,
  ownFiles,
  skillDigest,
  specialistDigest,
} from './content'
import { filesToWrite } from './incoming'
import type { InstalledSpecialist, Library } from './library'
import type { DroppedSkill, SpecialistImport } from './library-types'
import { isVacant, specialistHome } from './locations'
import type { SpecialistRecord } from './lock-file'
import type { PlannedSkill } from './plan-skills'
import { type Replacement, inTheWayWarnings, replacementOf, worthNaming } from './replace-files'
import { skillsOf } from './specialist-skills'
import { compareVersions, nextVersion } from './versions'

export interface PlannedSpecialist {
  row: SpecialistImport
  /** Without its bundled Skills. */
  tree: FileTree
  /** Where it differs from an installed one. */
  replacement?: Replacement
  facts: unknown
  warnings: string[]
  refusal?: string
}

/** For a Specialist that the app would take, so that it has an id, a name and a version. */
export function planSpecialist(
  library: Library,
  candidate: Candidate,
  skills: readonly PlannedSkill[],
  overwrite: boolean,
): PlannedSpecialist {
  const { path, version = '' } = candidate.report
  const [id, name] = [candidate.report.installsAs ?? '', candidate.report.name ?? '']
  const tree = ownFiles(filesToWrite(candidate))
  const namesake = library.specialists.find(
    (other) => other.id !== id && isSameName(other.name, name) && other.nameRange,
  )
  const nameClash =
    namesake &&
    `The Specialist in ${library.relative(namesake.path)} has another id and is also called ${quote(name)}. Rename or remove it first.`
  const predecessor = library.specialistWithId(id)
  const row: SpecialistImport = {
    path,
    id,
    name: maskSecrets(name),
    version,
    disposition: 'install',
    reason: 'It is new.',
    destination: predecessor?.path ?? joinPath(library.root, specialistHome(id)),
    installed: null,
    differences: [],
    newNeeds: [],
    newSignals: [],
    untouched: [],
    droppedSkills: [],
  }
  if (!predecessor) {
    const isFree = isVacant(joinPath(library.root, specialistHome(id)))
    const refusal = isFree ? nameClash : `${specialistHome(id)} holds something else, which must be moved first.`
    return { row, tree, facts: refusal, warnings: [], refusal }
  }

  const where = library.relative(predecessor.path)
  const installed = ownFiles(installedFiles(library, predecessor.path, tree))
  const differing = differences(installed, tree)
  const replacement = differing.length > 0 ? replacementOf(installed, tree) : undefined
  const [record, exported] = [library.recordOf(predecessor), library.lock.exports.get(id)]
  // An export that sets the version is no edit.
  const knownVersions = [record?.version, exported?.version]
  const edited = record
    ? !knownVersions.includes(predecessor.version ?? '') ||
      isEdited(library, predecessor.path, record.digest, specialistDigest)
    : null
  const order = compareVersions(version, predecessor.version)
  const installedVersion = maskSecrets(predecessor.version ?? 'none')

  // Content that the library has, or once imported or exported, is no change. So an archive can undo local edits.
  const digest = specialistDigest(tree)
  const isAsInstalled = digest === specialistDigest(installed)
  const conflicts = skills.filter(({ row }) => row.differences.length > 0)
  const skillDigests = new Map(conflicts.map(({ row, tree }) => [row.name, skillDigest(tree)]))
  const differs = (from: SpecialistRecord): boolean =>
    differsFrom(from, isAsInstalled ? from.digest : digest, skillDigests)
  const isOwnExport = order === 0 && exported?.version === version && !differs(exported)
  const isChanged = !isOwnExport && (record ? differs(record) : !isAsInstalled)
  const notHigher = `This ${quote(name)} has changed, but its version ${version} is not higher than the installed ${installedVersion}. Its author must raise the version, to ${nextVersion(predecessor.version)} or above.`

  return {
    tree,
    replacement,
    facts: [where, digestOf(installed), record, nameClash],
    refusal: nameClash ?? (isChanged && order <= 0 ? notHigher : undefined),
    warnings: [
      order < 0 && `Version ${version} is lower than the installed ${installedVersion}.`,
      order === 0 && `The same version, ${version}, is installed already.`,
      edited &&
        differing.length > 0 &&
        `${where} has been edited since its import. An overwrite moves the edits to a backup.`,
      ...inTheWayWarnings(where, replacement),
    ].filter((warning) => typeof warning === 'string'),
    row: {
      ...row,
      disposition: differing.length === 0 ? 'reuse' : overwrite ? 'replace' : 'conflict',
      reason: comparison(differing, where),
      installed: { path: predecessor.path, version: predecessor.version && installedVersion, edited },
      differences: differing,
      ...(differing.length > 0 && additionsTo('specialist', installed, tree)),
      untouched: worthNaming(replacement).filter((path) => path !== SKILLS_FOLDER),
      droppedSkills: droppedSkills(library, predecessor, tree, skills),
    },
  }
}

/** The Skills of the installed version that the incoming one neither holds nor lists. */
function droppedSkills(
  library: Library,
  predecessor: InstalledSpecialist,
  incoming: FileTree,
  skills: readonly PlannedSkill[],
): DroppedSkill[] {
  const listed = listedIn(readSpecialist(incoming), 'skill_ids')
  return skillsOf(library, predecessor)
    .filter(({ name }) => !listed.has(name) && !skills.some(({ row }) => row.name === name))
    .map(({ name, relation, path }) => {
      const recorded = importedDigest(library, name, relation === 'bundled' ? predecessor : undefined)
      const edited = path !== null && recorded !== undefined ? isEdited(library, path, recorded, skillDigest) : null
      return { name, relation, path, edited }
    })
}
