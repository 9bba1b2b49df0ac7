import { homedir } from 'node:os'
import type { CheckResult } from '../../core/package'
import { plural } from '../../core/phrases'
import { maskSecrets } from '../../core/secrets'
import { isWithin, relativePath, toEnginePath } from '../../files/paths'
import type { Applied, SkillCopy, SkillUninstall } from '../../library/delivery-types'
import { colors, printable, showPath } from '../output'
import { reportJson } from './json'
import { refusalJson, refusalLine, revisionLine, row, shownOrNull, warningLines } from './library'
import { diagnosticLines } from './text'

type Row = SkillCopy | SkillUninstall

/** What the plans of `install`, `uninstall` and `add` have in common. */
export interface DeliveryPlan extends Partial<CheckResult> {
  folder: string
  revision: string
  skills: Row[]
  warnings: string[]
  refusal?: string | null
}

export interface Wording {
  heading: (folder: string) => string
  /** The verb for a Skill that is new there. */
  copy?: string
  done: string
  /** What `--force` does to a conflict. */
  force: 'replace' | 'remove'
}

/** Of a long list, only the Skills with something to say get a line. */
const MAX_QUIET_ROWS = 20

export const isLeft = ({ action }: Row): boolean => action === 'conflict' || action === 'refused'

/** From the working folder where it lies under it, and otherwise from the home folder. */
export function showPlace(path: string): string {
  const home = toEnginePath(homedir())
  if (isWithin(toEnginePath('.'), path)) return showPath(path)
  return maskSecrets(isWithin(home, path) ? `~/${relativePath(home, path)}` : path)
}

export function deliveryJson(outcome: DeliveryPlan & Applied): object {
  const { packages = [], diagnostics = [], folder, skills, refused, backup, ...rest } = outcome
  const shown = (skill: Row): object =>
    'source' in skill
      ? { ...skill, source: showPath(skill.source), destination: shownOrNull(skill.destination) }
      : { ...skill, path: shownOrNull(skill.path) }
  return {
    ...reportJson({ packages, diagnostics }),
    ...rest,
    // They are among the diagnostics.
    blockers: undefined,
    folder: showPath(folder),
    skills: skills.map(shown),
    backup: shownOrNull(backup),
    ...refusalJson(refused),
  }
}

export const rowLines = (skills: readonly Row[], wording: Wording): string[] =>
  skills.map((skill) => {
    const { action, name, reason } = skill
    const label = action === 'copy' ? (wording.copy ?? action) : action === 'refused' ? 'left out' : action
    const paint = isLeft(skill) ? colors.red : action === 'replace' ? colors.yellow : colors.green
    return row(label, paint, name, reason)
  })

export function deliveryLines(outcome: DeliveryPlan & Applied, wording: Wording, isDryRun: boolean): string[] {
  const { folder, skills, warnings, diagnostics = [], refused, backup, revision } = outcome
  const quiet = skills.filter(({ reason }) => reason === '')
  const isFolded = quiet.length > MAX_QUIET_ROWS
  const plan = [
    ...diagnosticLines(diagnostics.filter(({ severity }) => severity !== 'info')),
    colors.bold(printable(wording.heading(folder))),
    ...rowLines(isFolded ? skills.filter(({ reason }) => reason !== '') : skills, wording),
    ...(isFolded ? [colors.dim(`  ${plural(quiet.length, 'Skill')} with no conflict`)] : []),
    '',
    ...warningLines(warnings),
  ]
  if (refused) return [...plan, refusalLine(refused.message)]

  const left = skills.filter(isLeft)
  const changed = skills.filter((skill) => !isLeft(skill) && skill.action !== 'unchanged').length
  const conflicts = left.filter(({ action }) => action === 'conflict').length
  const result = changed > 0 ? `${colors.green(wording.done)} ${plural(changed, 'Skill')}.` : 'No file needed copying.'
  return [
    ...plan,
    ...(isDryRun ? [revisionLine(revision)] : changed > 0 || left.length === 0 ? [result] : []),
    ...(backup === null ? [] : [`What was ${wording.force}d is in ${printable(showPlace(backup))}.`]),
    ...(left.length > 0
      ? [
          refusalLine(
            `${plural(left.length, 'Skill')} ${left.length === 1 ? 'is' : 'are'} not ${wording.done.toLowerCase()}.`,
          ),
        ]
      : []),
    ...(conflicts > 0 ? [`To ${wording.force} what is there and keep it in a backup, add --force.`] : []),
  ]
}
