import { Refusal, UsageError } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { statOrNothing } from '../files/disk-file'
import { toEnginePath } from '../files/paths'
import { environmentText } from '../inspection/environment'
import { releaseNotes } from '../inspection/release-notes'
import { comparePaths, inspectPath } from '../shipping/inspect-path'
import { refuseToReplaceMainFile } from '../shipping/outputs'
import { colors, note, print, printJson, printable, showPath } from './output'
import { comparisonJson, comparisonLines } from './reports/comparison'
import { NOTHING_TO_INSPECT, inspectionJson, inspectionLines } from './reports/inspection'
import { withProgress } from './terminal'

export interface InspectOptions {
  format: 'text' | 'json' | 'requirements' | 'conda'
  all?: boolean
  output?: string
  force?: boolean
}

export interface DiffOptions {
  format: 'text' | 'json' | 'markdown'
}

export async function runInspect(path: string, { format, all, output, force = false }: InspectOptions): Promise<void> {
  if (output !== undefined && (format === 'text' || format === 'json'))
    throw new UsageError('--output writes a list of packages. Add --format requirements or --format conda.')
  const report = await withProgress((control) => inspectPath(path, control))
  if (format === 'json') return printJson(inspectionJson(report))
  if (format === 'text') return print(...inspectionLines(report, all))

  for (const gap of [...report.gaps, ...report.packages.flatMap(({ gaps }) => gaps)]) note(gap)
  if (report.packages.length === 0) note(NOTHING_TO_INSPECT)
  const text = environmentText(report, format)
  if (output === undefined) return print(text.trimEnd())
  const file = toEnginePath(output)
  refuseToReplaceMainFile(file)
  if (!force && statOrNothing(file))
    throw new Refusal(`${showPath(file)} already exists, and was not changed. Add --force to replace it.`)
  writeAtomically(file, text, { replace: force })
  print(`${colors.green('Wrote')} ${colors.bold(printable(showPath(file)))}`)
}

export async function runDiff(before: string, after: string, { format }: DiffOptions): Promise<void> {
  const comparison = await withProgress((control) => comparePaths(before, after, control))
  if (format === 'json') printJson(comparisonJson(comparison))
  else
    print(
      ...(format === 'markdown'
        ? releaseNotes(comparison).trimEnd().split('\n').map(printable)
        : comparisonLines(comparison)),
    )
}
