import type { Budget } from '../core/budget'
import { type Severity, wholeFile } from '../core/diagnostic'
import { capitalize, plural, quotePaths } from '../core/phrases'
import { diagnose } from '../core/rule'
import { HOSTS, type Host, type Target } from '../core/target'
import { uploadedFileCount } from '../files/file-tree'
import { baseName, depthOf } from '../files/paths'
import type { Candidate } from '../open-science/candidate'
import { type Entry, highest, sizeOf } from '../open-science/listing'
import type { Judgement } from './judgement'
import { hostShape } from './rules/host-shape'

/** An archive of Skills, as the hosts other than Open-Science look at it. */
export interface ArchiveLayout {
  /** Where its faults are reported. */
  path: string
  fileName: string
  entries: readonly Entry[]
  candidates: readonly Pick<Candidate, 'root' | 'isNested'>[]
  /** Skillwright itself has laid it out. */
  isPlanned?: boolean
}

type Shape = NonNullable<Host['archive']>

/** The shapes that the chosen hosts ask of an archive. */
export const shapesFor = (targets: readonly Target[]): Shape[] =>
  targets.flatMap((target) => HOSTS[target].archive ?? [])

export const extensionFor = (targets: readonly Target[]): string =>
  shapesFor(targets).find(({ extension }) => extension)?.extension ?? '.zip'

/** Adds the faults that each chosen host would find in an archive, and that host's budgets. */
export function withHostShapes(judgement: Judgement, archive: ArchiveLayout, targets: readonly Target[]): Judgement {
  if (archive.candidates.length === 0) return judgement
  const diagnostics = [...judgement.diagnostics]
  const budgets: Budget[] = [...judgement.budgets]
  for (const host of targets.map((each) => HOSTS[each])) {
    const { target, label, archive: shape } = host
    for (const [severity, text] of shape ? faultsOf(archive, shape) : []) {
      const message = `${capitalize(label)} ${text}`
      diagnostics.push(diagnose(hostShape, { at: wholeFile(archive.path), message, hosts: { [target]: severity } }))
    }
    budgets.push(...budgetsOf(host, judgement, archive))
  }
  return { ...judgement, diagnostics, budgets }
}

/** These only measure. A Skill's own rules report an excess. */
function* budgetsOf(
  { target, label, maxFiles, archive: shape }: Host,
  { candidates }: Judgement,
  { entries }: ArchiveLayout,
): Generator<Budget> {
  if (maxFiles !== undefined) {
    const used = highest(candidates, ({ tree }) => uploadedFileCount(tree()))
    yield { name: `${target}-files`, label: `${capitalize(label)}, files`, unit: 'count', limit: maxFiles, used }
  }
  if (shape?.maxUnpackedBytes !== undefined) {
    const [limit, used] = [shape.maxUnpackedBytes - 1, sizeOf(entries)]
    yield { name: `${target}-size`, label: `${capitalize(label)}, unpacked`, unit: 'bytes', limit, used }
  }
}

const TOO_DEEP_FOR_BOTH =
  ' With that folder, a file would lie too deep for Open-Science. Move the deepest files up, or package the Skill once for each host.'

/** Each text completes a sentence that starts with the host's label. */
function* faultsOf(
  { fileName, entries, candidates, isPlanned }: ArchiveLayout,
  shape: Shape,
): Generator<[Severity, string]> {
  const tops = new Set(entries.flatMap(({ name }) => /^(?!__MACOSX\/)[^/]+(?=\/)/.exec(name) ?? []))
  const isUnwrapped = candidates.some(({ root }) => root === '')
  if (shape.oneSkillOnly && candidates.length > 1)
    yield [
      'error',
      `takes one Skill in an archive, and this holds ${plural(candidates.length, 'Skill')}. Package each alone.`,
    ]
  else if (shape.oneTopFolder && tops.size > 1 && !isUnwrapped)
    yield [
      'error',
      `takes one folder at the top of an archive, and this has ${quotePaths([...tops])}. Keep only the Skill's folder.`,
    ]
  if (candidates.some(({ root, isNested }) => isNested || depthOf(root) > 0))
    yield ['error', 'will not find a SKILL.md that lies under more than one folder, or in a nested archive.']
  if (shape.needsWrapperFolder && candidates.some(({ root, isNested }) => root === '' && !isNested))
    yield [
      'error',
      `needs the Skill's folder in the archive, and here SKILL.md lies at the top.${isPlanned ? TOO_DEEP_FOR_BOTH : ''}`,
    ]
  const links = shape.refusesLinks ? entries.flatMap(({ name, isLink }) => (isLink ? name : [])) : []
  if (links.length > 0)
    yield ['error', `refuses an archive with a symbolic link. Put a copy of the file in place of ${quotePaths(links)}.`]
  if (shape.extension && !fileName.endsWith(shape.extension))
    yield ['warning', `installs an archive only if its name ends in ${shape.extension}. Rename ${baseName(fileName)}.`]
}
