import type { TaskControl } from '../core/task'
import { treeOf } from '../files/file-tree'
import { bundledFolders } from '../open-science/specialist-files'
import { skillsNotBundled } from '../shipping/cautions'
import { type PackagePlan, type PackageRequest, planPackage } from '../shipping/plan'
import type { Caution, Preview } from '../shipping/preview-types'
import { skillDigest, specialistDigest } from './content'
import { differsUnderVersion, unraisedWarning } from './export-records'
import { type History, historiesOf } from './home-library'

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
