import { type Safety, automaticFix } from '../../core/diagnostic'
import { formatCount, listOf, plural } from '../../core/phrases'
import { type Judged, summarize, tellOfBlockers, tellOfHiddenReasons } from '../../core/summary'
import { printable } from '../output'
import { countDiagnostics } from './text'

export interface Circumstances {
  /** How many faults a baseline left out. */
  known: number
  foundNothing: boolean
  /** Whether `--rule` chose the rules. */
  isNarrowed: boolean
  /** The files that `--fix` has just failed to write, so it is not advised for them. */
  unwritten: ReadonlySet<string>
}

/** The closing lines of `check`. */
export function checkSummary(result: Judged, { known, foundNothing, isNarrowed, unwritten }: Circumstances): string[] {
  const { packages, diagnostics } = result
  if (foundNothing && diagnostics.length === 0) {
    return ['Found no Skill, Specialist or Connector template. "skillwright new skill NAME" starts one.']
  }
  const fixable = (safety: Safety): number =>
    diagnostics.filter((each) => automaticFix(each)?.safety === safety && !unwritten.has(each.file)).length
  const culprits = [...(isNarrowed ? ['--rule'] : []), ...(known > 0 ? ['the baseline'] : []), 'a setting', 'a comment']
  const hiddenReasons = tellOfHiddenReasons(result, listOf(culprits, 'or'))
  function tally(): string {
    if (diagnostics.length === 0 && known > 0) return 'No new faults.'
    if (diagnostics.length === 0 && hiddenReasons.length > 0) return 'No faults shown.'
    return `${countDiagnostics(diagnostics)}.`
  }
  const notes = [
    tally(),
    known > 0 && `The baseline hides ${plural(known, 'known fault')}.`,
    fixable('safe') > 0 && `--fix mends ${formatCount(fixable('safe'))}.`,
    fixable('unsafe') > 0 && `--fix --unsafe-fixes mends ${formatCount(fixable('unsafe'))} by guessing.`,
  ]
  const verdicts = packages.length > 0 ? [...summarize(result), ...hiddenReasons, ...tellOfBlockers(diagnostics)] : []
  return [notes.filter(Boolean).join(' '), ...verdicts.map(printable)]
}
