import { formatSize, listOf, plural } from '../core/phrases'
import type { Target } from '../core/target'
import { planPackageAtHome } from '../library/plan-package'
import type { PackagePlan } from '../shipping/plan'
import type { PackageOutcome } from '../shipping/preview-types'
import { applyPlan } from '../shipping/write-archives'
import { colors, print, printJson, printable, showPath } from './output'
import { cautionLines, leftOutLines, previewJson } from './reports/preview'
import { diagnosticLines } from './reports/text'
import { confirm, withProgress } from './terminal'

export interface PackageOptions {
  output?: string
  force?: boolean
  split?: boolean
  each?: boolean
  addLicense?: boolean
  target?: Target[]
  format: string
}

const MAX_NAMED = 5
const EACH_ADVICE = 'Add --each to write one archive for each Skill, named after it.'

export async function runPackage(paths: string[], options: PackageOptions): Promise<void> {
  const outcome = await packageAsAsked(paths, options)
  const { preview, refusal, written } = outcome
  if (options.format === 'json') {
    const archives = written.map(({ path, size }, index) => ({
      ...outcome.archives[index],
      exists: undefined,
      path: showPath(path),
      size,
    }))
    printJson({
      ...previewJson(preview),
      cautions: preview.cautions,
      archives,
      ...(outcome.checksums && written.length > 0 && { checksums: showPath(outcome.checksums.path) }),
      ...(refusal !== null && { error: refusal }),
    })
  } else print(outcomeLines(outcome, options).join('\n'))
  process.exitCode = refusal === null ? 0 : 1
}

async function packageAsAsked(
  paths: string[],
  { output, split, each, addLicense, target, force }: PackageOptions,
): Promise<PackageOutcome> {
  const request = { paths, output, split, each, addLicence: addLicense, folder: '.', targets: target }
  const makePlan = (): Promise<PackagePlan> => withProgress((control) => planPackageAtHome(request, control))
  let plan = await makePlan()
  const { archives, checksums } = plan.summary
  const taken = [...archives, ...(checksums ? [checksums] : [])].flatMap(({ path, exists }) =>
    exists ? showPath(path) : [],
  )
  if (taken.length > 0 && !force) {
    const more = taken.length > MAX_NAMED ? [plural(taken.length - MAX_NAMED, 'other file')] : []
    const exist = `${listOf([...taken.slice(0, MAX_NAMED), ...more])} already ${taken.length > 1 ? 'exist' : 'exists'}`
    const cautions = plan.summary.preview.cautions.map(({ message }) => `${message} `)
    if (!(await confirm(printable(`${cautions.join('')}${exist}. Replace?`))))
      return { ...plan.summary, written: [], refusal: `Nothing was written: ${exist}. Add --force to replace.` }
    // The files may have changed while the question stood.
    plan = await makePlan()
  }
  return withProgress((control) => applyPlan(plan, { ...control, replace: !!force || taken.length > 0 }))
}

function outcomeLines(outcome: PackageOutcome, { split }: PackageOptions): string[] {
  const { preview, refusal, canSplit, suitsEach, archives, checksums, written } = outcome
  const advice = suitsEach ? EACH_ADVICE : 'Add --split to write several bundles.'
  const faults = preview.diagnostics.filter(({ severity }) => severity !== 'info')
  // Each Skill that a Specialist leaves behind is named, and check would not show those.
  const diagnostics = diagnosticLines(faults, { fold: preview.shape !== 'specialist' })
  const cautions = preview.blockers.length > 0 ? [] : cautionLines(preview.cautions)
  if (refusal !== null)
    return [...diagnostics, ...cautions, colors.red(printable(refusal + (canSplit ? ` ${advice}` : '')))]
  const wrote = written.map(({ path, size }, index) => {
    const { holds = [], fileCount = 0 } = archives[index] ?? {}
    const skills = preview.shape === 'bundle' && !checksums ? `${plural(holds.length, 'Skill')}, ` : ''
    return `${colors.green('Wrote')} ${colors.bold(printable(showPath(path)))} (${skills}${plural(fileCount, 'file')}, ${formatSize(size)})`
  })
  if (checksums) wrote.push(`${colors.green('Wrote')} ${colors.bold(printable(showPath(checksums.path)))}`)
  if (split && suitsEach)
    wrote.push(`${colors.yellow('Note:')} Use --each in place of --split to name each archive after its Skill.`)
  return [...diagnostics, ...leftOutLines(preview), ...cautions, ...wrote, printable(preview.summary)]
}
