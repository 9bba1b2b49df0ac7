import type { Comparison, PackageChange } from '../../inspection/inspection-types'
import { JSON_VERSION, colors, printable, showPath } from '../output'
import { indented, needJson, needLines, signalJson, signalLines, titled } from './inspection'

export const comparisonJson = ({ packages, summary, gaps }: Comparison): object => ({
  version: JSON_VERSION,
  packages: packages.map((each) => ({
    ...each,
    path: showPath(each.path),
    files: each.files.map(({ path, change }) => ({ path, change })),
    newNeeds: each.newNeeds.map(needJson),
    goneNeeds: each.goneNeeds.map(needJson),
    newSignals: each.newSignals.map(signalJson),
  })),
  diagnostics: [],
  summary,
  gaps,
})

const WORDS = {
  added: colors.green('added  '),
  removed: colors.red('removed'),
  changed: colors.yellow('changed'),
  same: 'same   ',
}

function changeLines(each: PackageChange): string[] {
  const { name, change, files, changedSkills, description, version, newNeeds, goneNeeds, newSignals, gaps } = each
  const isChanged = change === 'changed'
  const versions =
    version && isChanged
      ? colors.dim(printable(` ${version.before ?? 'no version'} → ${version.after ?? 'no version'}`))
      : ''
  const wording =
    description && isChanged ? [`was: ${description.before ?? '(none)'}`, `now: ${description.after ?? '(none)'}`] : []
  const body = [
    ...titled('New to read first', signalLines(newSignals)),
    ...titled('New needs', needLines(newNeeds)),
    ...titled(
      'No longer needed',
      goneNeeds.length > 0 ? [printable(goneNeeds.map((need) => need.name).join(', '))] : [],
    ),
    ...titled(
      'Description',
      wording.map((line) => printable(line.replace(/\s+/g, ' '))),
    ),
    ...titled('Files', isChanged ? files.map((file) => `${WORDS[file.change]}  ${printable(file.path)}`) : []),
    ...titled('Included Skills that differ', changedSkills.map(printable)),
    ...titled('Not read', gaps.map(printable)),
  ]
  if (change === 'same' && body.length === 0) return []
  return [
    `${WORDS[change]}  ${colors.bold(printable(name))}${versions}`,
    ...indented(body),
    ...(body.length > 0 ? [''] : []),
  ]
}

export const comparisonLines = ({ packages, summary, gaps }: Comparison): string[] => [
  ...packages.flatMap(changeLines),
  ...titled('Not read', gaps.map(printable)),
  colors.bold(summary),
]
