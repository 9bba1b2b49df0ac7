import { type Safety, automaticFix } from '../../core/diagnostic'
import type { CheckResult } from '../../core/package'
import { capitalize, formatCount, plural } from '../../core/phrases'
import { TARGETS, type Target } from '../../core/target'
import { ancestry } from '../../files/paths'
import { HOSTS } from '../../skill/hosts'
import { countDiagnostics, countOutcomes, countPackages } from './text'

/** The closing lines of `check`. `known` faults were left out by a baseline. */
export function checkSummary(result: CheckResult, known: number): string[] {
  const { packages, diagnostics } = result
  if (packages.length === 0 && diagnostics.length === 0) {
    return ['Found no Skill, Specialist or Connector template. "skillwright new skill NAME" starts one.']
  }
  const fixable = (safety: Safety): number =>
    diagnostics.filter((diagnostic) => automaticFix(diagnostic)?.safety === safety).length
  const notes = [
    `${countDiagnostics(diagnostics)}.`,
    known > 0 && `The baseline holds ${formatCount(known)} more.`,
    fixable('safe') > 0 && `--fix mends ${formatCount(fixable('safe'))}.`,
    fixable('unsafe') > 0 && `--fix --unsafe-fixes guesses at ${formatCount(fixable('unsafe'))}.`,
  ]
  const others = TARGETS.filter((target) => target !== 'open-science').flatMap((target) => hostLine(result, target))
  const forApp = packages.filter(({ kind, targets }) => kind !== 'skill' || targets?.includes('open-science') !== false)
  const counts = `${countPackages(forApp)}${others.length > 0 ? ' in Open-Science' : ''}: ${countOutcomes(forApp)}.`
  return [notes.filter(Boolean).join(' '), ...others, ...(forApp.length > 0 ? [counts] : [])]
}

function hostLine({ packages, diagnostics }: CheckResult, target: Target): string[] {
  const skills = packages.filter(({ targets }) => targets?.includes(target))
  if (skills.length === 0) return []
  const errors = diagnostics.filter(({ hosts, severity }) => (hosts ? hosts[target] : severity) === 'error')
  const faulty = new Set(errors.flatMap(({ file }) => [...ancestry(file)]))
  const failing = skills.filter(({ path }) => faulty.has(path)).length
  return [
    `${capitalize(HOSTS[target].label)}: ${plural(skills.length, 'Skill')}, ${formatCount(failing)} with an error.`,
  ]
}
