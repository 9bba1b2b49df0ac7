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
import { type SpecialistRecord, readLock } from './lock-file'

/** What the nearest library above a Specialist's folder has recorded of its import, or of its last export. */
function recordOf(
  specialist: string,
  section: 'specialists' | 'exports',
): { root: string; record: SpecialistRecord } | undefined {
  for (const root of ancestry(parentOf(specialist))) {
    try {
      const record = [...readLock(root)[section].values()].find(({ path }) => path === relativePath(root, specialist))
      if (record) return { root, record }
    } catch (error) {
      // The commands that need a lock file report its faults.
      if (!(error instanceof Refusal)) throw error
    }
  }
  return undefined
}

/** The library that a Specialist was imported into, and the Skills that it owns there. */
export function homeLibraryOf(specialist: string): { root: string; owned: string[] } | undefined {
  const home = recordOf(specialist, 'specialists')
  return home && { root: home.root, owned: Object.keys(home.record.skills) }
}

/** A plan, with the cautions that only a lock file can give. */
export async function planPackageAtHome(request: PackageRequest, control?: TaskControl): Promise<PackagePlan> {
  const plan = await planPackage(request, control)
  const { preview } = plan.summary
  if (preview.shape !== 'specialist') return plan
  preview.cautions = withOwnedSkills(preview)
  // Where Skills stay behind, the remedy is an export and not a higher version.
  if (!preview.cautions.some(({ kind }) => kind === 'skills-not-bundled'))
    preview.cautions.push(...unraisedVersion(plan))
  return plan
}

/** A Specialist need not list the Skills that came with it, and then only its library knows that the archive lacks them. */
function withOwnedSkills({ path, cautions, packages }: Preview): Caution[] {
  const listed = cautions.find(({ kind }) => kind === 'skills-not-bundled')
  const known = [...(listed?.names ?? []), ...packages.flatMap(({ kind, name }) => (kind === 'skill' ? name : []))]
  const unlisted = homeLibraryOf(path)?.owned.filter((name) => !known.includes(name)) ?? []
  if (unlisted.length === 0) return cautions
  return [
    ...cautions.filter((caution) => caution !== listed),
    skillsNotBundled([...(listed?.names ?? []), ...unlisted]),
  ]
}

function unraisedVersion({ summary: { preview }, archives: [archive] }: PackagePlan): Caution[] {
  const { path, packages } = preview
  const records = (['specialists', 'exports'] as const).flatMap((section) => recordOf(path, section)?.record ?? [])
  const version = packages[0]?.version
  if (!archive || records.length === 0 || version === undefined) return []
  const tree = treeOf(path, archive.content)
  const skills = [...bundledFolders(tree)].map(([name, files]) => [name, skillDigest(files)] as const)
  const content = { version, digest: specialistDigest(tree), skills: Object.fromEntries(skills) }
  const isUnraised = records.some((earlier) => differsUnderVersion(earlier, content))
  return isUnraised ? [{ kind: 'same-version', message: unraisedWarning(version), names: [] }] : []
}
