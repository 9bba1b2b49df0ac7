// A command may be run on a Specialist without being told of the library that knows its Skills and its versions.
import { Refusal } from '../core/errors'
import type { TaskControl } from '../core/task'
import { treeOf } from '../files/file-tree'
import { ancestry, parentOf, relativePath } from '../files/paths'
import { bundledFolders } from '../open-science/specialist-files'
import { skillsNotBundled } from '../shipping/cautions'
import { type PackagePlan, type PackageRequest, planPackage } from '../shipping/plan'
import type { Caution, Preview } from '../shipping/preview-types'
import { skillDigest, specialistDigest } from './content'
import { differsUnderVersion, unraisedWarning } from './export-records'
import { type Lock, type SpecialistRecord, readLock } from './lock-file'

/** What the nearest libraries above a Specialist's folder have recorded of it. */
interface History {
  imported?: { root: string; record: SpecialistRecord }
  exported?: SpecialistRecord
}

function historyOf(specialist: string): History {
  const history: History = {}
  for (const root of ancestry(parentOf(specialist))) {
    const lock = lockOrNothing(root)
    const recordIn = (records: ReadonlyMap<string, SpecialistRecord> | undefined): SpecialistRecord | undefined =>
      [...(records?.values() ?? [])].find(({ path }) => path === relativePath(root, specialist))
    const record = recordIn(lock?.specialists)
    history.imported ??= record && { root, record }
    history.exported ??= recordIn(lock?.exports)
  }
  return history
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

/** The library that a Specialist was imported into, and the Skills that it owns there. */
export function homeLibraryOf(specialist: string): { root: string; owned: string[] } | undefined {
  const { imported } = historyOf(specialist)
  return imported && { root: imported.root, owned: Object.keys(imported.record.skills) }
}

/** A plan, with the cautions that only a lock file can give. */
export async function planPackageAtHome(request: PackageRequest, control?: TaskControl): Promise<PackagePlan> {
  const plan = await planPackage(request, control)
  const { preview } = plan.summary
  if (preview.shape !== 'specialist') return plan
  const history = historyOf(preview.path)
  preview.cautions = withOwnedSkills(preview, history)
  // Where Skills stay behind, the remedy is an export and not a higher version.
  if (!preview.cautions.some(({ kind }) => kind === 'skills-not-bundled'))
    preview.cautions.push(...unraisedVersion(plan, history))
  return plan
}

/** A Specialist need not list the Skills that came with it, and then only its library knows that the archive lacks them. */
function withOwnedSkills({ cautions, packages }: Preview, { imported }: History): Caution[] {
  const listed = cautions.find(({ kind }) => kind === 'skills-not-bundled')
  const known = [...(listed?.names ?? []), ...packages.flatMap(({ kind, name }) => (kind === 'skill' ? name : []))]
  const unlisted = Object.keys(imported?.record.skills ?? {}).filter((name) => !known.includes(name))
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
  const { path, packages } = preview
  const records = [imported?.record, exported].filter((record) => record !== undefined)
  const version = packages[0]?.version
  if (!archive || records.length === 0 || version === undefined) return []
  const tree = treeOf(path, archive.content)
  const skills = [...bundledFolders(tree)].map(([name, files]) => [name, skillDigest(files)] as const)
  const content = { version, digest: specialistDigest(tree), skills: Object.fromEntries(skills) }
  const isUnraised = records.some((earlier) => differsUnderVersion(earlier, content))
  return isUnraised ? [{ kind: 'same-version', message: unraisedWarning(version), names: [] }] : []
}
