// A command may be run on an imported Specialist without being told of the library that holds its Skills.
import { Refusal } from '../core/errors'
import type { TaskControl } from '../core/task'
import { ancestry, parentOf, relativePath } from '../files/paths'
import { skillsNotBundled } from '../shipping/cautions'
import { type PackagePlan, type PackageRequest, planPackage } from '../shipping/plan'
import { type SpecialistRecord, readLock } from './lock-file'

/** The nearest library above a Specialist's folder that it was imported into, and the Skills that it owns there. */
export function homeLibraryOf(specialist: string): { root: string; owned: string[] } | undefined {
  for (const root of ancestry(parentOf(specialist))) {
    const record = importsInto(root).find(({ path }) => path === relativePath(root, specialist))
    if (record) return { root, owned: Object.keys(record.skills) }
  }
  return undefined
}

function importsInto(library: string): SpecialistRecord[] {
  try {
    return [...readLock(library).specialists.values()]
  } catch (error) {
    // The commands that need a lock file report its faults.
    if (error instanceof Refusal) return []
    throw error
  }
}

/** A Specialist need not list the Skills that came with it, and then only its library knows that the archive lacks them. */
export async function planPackageAtHome(request: PackageRequest, control?: TaskControl): Promise<PackagePlan> {
  const plan = await planPackage(request, control)
  const { preview } = plan.summary
  const owned = preview.shape === 'specialist' ? homeLibraryOf(preview.path)?.owned : undefined
  const listed = preview.cautions.find(({ kind }) => kind === 'skills-not-bundled')
  const known = [
    ...(listed?.names ?? []),
    ...preview.packages.flatMap(({ kind, name }) => (kind === 'skill' ? name : [])),
  ]
  const unlisted = owned?.filter((name) => !known.includes(name)) ?? []
  if (unlisted.length > 0) {
    const others = preview.cautions.filter((caution) => caution !== listed)
    preview.cautions = [...others, skillsNotBundled([...(listed?.names ?? []), ...unlisted])]
  }
  return plan
}
