import { type Budget, spend } from '../core/budget'
import { capitalize, plural } from '../core/phrases'
import type { Target } from '../core/target'
import { baseName } from '../files/paths'
import { HOSTS, type Host } from '../skill/hosts'
import type { Findings } from './findings'
import { hostShape } from './rules/host-shape'

/** What the hosts other than Open-Science mind about an archive of Skills. */
export interface ArchiveLayout {
  /** Where its faults are reported. */
  path: string
  fileName: string
  /** For each Skill, the number of folders above its `SKILL.md`. It is `Infinity` in a nested archive. */
  depths: number[]
  size: number
}

/** The shapes that the chosen hosts ask of an archive. */
export const shapesFor = (targets: readonly Target[]): NonNullable<Host['archive']>[] =>
  targets.flatMap((target) => HOSTS[target].archive ?? [])

/** Reports what each chosen host would mind, and gives their budgets. */
export function checkHostShapes(layout: ArchiveLayout, targets: readonly Target[], findings: Findings): Budget[] {
  const { path, fileName, depths, size } = layout
  return targets.flatMap((target) => {
    const { archive, label } = HOSTS[target]
    if (!archive || depths.length === 0) return []
    const report = (text: string, severity = hostShape.severity): string =>
      findings.add(hostShape, path, `${capitalize(label)} ${text}`, severity, target)

    if (archive.oneSkillOnly && depths.length > 1)
      report(`takes one Skill in an archive, and this holds ${plural(depths.length, 'Skill')}. Package each alone.`)
    if (depths.some((depth) => depth > 1)) report('will not find a SKILL.md that lies under more than one folder.')
    if (archive.needsWrapperFolder && depths.includes(0))
      report("needs the Skill's folder in the archive, and here SKILL.md lies at the top.")
    if (archive.extension && !fileName.endsWith(archive.extension))
      report(
        `installs an archive only if its name ends in ${archive.extension}. Rename ${baseName(fileName)}.`,
        'warning',
      )
    if (archive.maxUnpackedBytes === undefined) return []
    // A Skill's own rule reports on its size.
    const limit = archive.maxUnpackedBytes - 1
    return spend({ name: `${target}-size`, label: `${capitalize(label)}, unpacked`, unit: 'bytes', limit }, size)
  })
}
