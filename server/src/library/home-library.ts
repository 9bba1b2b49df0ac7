// A command may be run on a Specialist without being told of the library that knows its Skills and its versions.
import { Refusal } from '../core/errors'
import type { TaskControl } from '../core/task'
import { treeOf } from '../files/file-tree'
import { ancestry, joinPath, parentOf, relativePath } from '../files/paths'
import { bundledFolders } from '../open-science/specialist-files'
import { skillsNotBundled } from '../shipping/cautions'
import { type PackagePlan, type PackageRequest, planPackage } from '../shipping/plan'
import type { Caution, Preview } from '../shipping/preview-types'
import { Workspace } from '../workspace/workspace'
import { skillDigest, specialistDigest } from './content'
import { differsUnderVersion, lastExport, unraisedWarning } from './export-records'
import { isVacant, skillHome } from './locations'
import { type ExportRecord, type Lock, type SpecialistRecord, readLock } from './lock-file'

/** What one library's lock file says of a Specialist. */
interface History {
  imported?: SpecialistRecord
  exported?: ExportRecord
}

/** For each folder above a Specialist's, nearest first. There is no history where the lock file cannot be read. */
function historiesOf(folder: string, id: string): { root: string; history?: History }[] {
  return [...ancestry(parentOf(folder))].map((root) => {
    const lock = lockOrNothing(root)
    // The folder may have been renamed since.
    const own = <Kind extends SpecialistRecord>(record: Kind | undefined): Kind | undefined =>
      record && (record.path === relativePath(root, folder) || isVacant(joinPath(root, record.path)))
        ? record
        : undefined
    return { root, history: lock && { imported: own(lock.specialists.get(id)), exported: own(lock.exports.get(id)) } }
  })
}

function lockOrNothing(library: string): Lock | undefined {
  try {
    return readLock(library)
  } catch (error) {
    // The commands that need a lock file report its faults.
    if (error instanceof Refusal) return undefined
    throw error
  }
}

/** The library that knows most of a Specialist. Of two that know as much, it is `working`, or else the nearer. */
export function homeLibraryOf(folder: string, working: string): string {
  const [specialist] = new Workspace().add({ kind: 'specialist', path: folder }).identities
  const lock = lockOrNothing(working)
  if (specialist?.kind !== 'specialist' || specialist.id === null || !lock) return working
  const here = {
    imported: lock.specialists.get(specialist.id),
    exported: lastExport({ root: working, lock }, specialist),
  }
  const all = [{ root: working, history: here }, ...historiesOf(folder, specialist.id)]
  // An export from the wrong folder leaves a record too, but one without the library's Skills.
  const knowsSkills = ({ imported, exported }: History): boolean =>
    Object.keys(exported?.choice ?? {}).length > 0 ||
    Object.keys({ ...imported?.skills, ...exported?.skills }).some((name) =>
      isVacant(joinPath(folder, skillHome(name))),
    )
  const home =
    all.find(({ history }) => history && knowsSkills(history)) ??
    all.find(({ history }) => history?.imported ?? history?.exported) ??
    // Opening that library will say what is wrong with its lock file.
    all.find(({ history }) => !history)
  return home?.root ?? working
}

/** A plan, with the cautions that only a lock file can give. */
export async function planPackageAtHome(request: PackageRequest, control?: TaskControl): Promise<PackagePlan> {
  const plan = await planPackage(request, control)
  const { preview } = plan.summary
  if (preview.shape !== 'specialist') return plan
  const histories = historiesOf(preview.path, preview.packages[0]?.installsAs ?? '').flatMap(
    ({ history }) => history ?? [],
  )
  const history = {
    imported: histories.find(({ imported }) => imported)?.imported,
    exported: histories.find(({ exported }) => exported)?.exported,
  }
  preview.cautions = withOwnedSkills(preview, history)
  preview.cautions.push(...unraisedVersion(plan, history))
  return plan
}

/** A Specialist need not list the Skills that came with it, and then only its library knows that the archive lacks them. */
function withOwnedSkills({ cautions, packages }: Preview, { imported }: History): Caution[] {
  const listed = cautions.find(({ kind }) => kind === 'skills-not-bundled')
  const known = [...(listed?.names ?? []), ...packages.flatMap(({ kind, name }) => (kind === 'skill' ? name : []))]
  const unlisted = Object.keys(imported?.skills ?? {}).filter((name) => !known.includes(name))
  if (unlisted.length === 0) return cautions
  return [
    ...cautions.filter((caution) => caution !== listed),
    skillsNotBundled([...(listed?.names ?? []), ...unlisted]),
  ]
}

function unraisedVersion(
  { summary: { preview }, archives: [archive] }: PackagePlan,
  { imported, exported }: History,
): Caution[] {
  const { path, packages, cautions } = preview
  const staying = cautions.flatMap(({ kind, names }) => (kind === 'skills-not-bundled' ? names : []))
  // Where Skills of the earlier archive stay behind, the remedy is an export and not a higher version.
  const records = [imported, exported].flatMap((record) =>
    record && !staying.some((name) => Object.hasOwn(record.skills, name)) ? record : [],
  )
  const version = packages[0]?.version
  if (!archive || records.length === 0 || version === undefined) return []
  const tree = treeOf(path, archive.content)
  const skills = [...bundledFolders(tree)].map(([name, files]) => [name, skillDigest(files)] as const)
  const content = { version, digest: specialistDigest(tree), skills: Object.fromEntries(skills) }
  const isUnraised = records.some((earlier) => differsUnderVersion(earlier, content))
  return isUnraised ? [{ kind: 'same-version', message: unraisedWarning(version), names: [] }] : []
}
