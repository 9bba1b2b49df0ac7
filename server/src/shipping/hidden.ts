import { type Diagnostic, type Severity, worstOf } from '../core/diagnostic'
import { groupBy } from '../core/group-by'
import { listOf, plural } from '../core/phrases'
import type { Hidden } from './preview-types'

// A folder from someone else brings its own settings, so a preview must not pass for more than it looked at.

/** A fault, and what is shown of it under the settings. */
export interface Levelled {
  found: Diagnostic
  shown: Diagnostic | undefined
}

const isLowered = (from: Severity, to: Severity): boolean => worstOf([to, from]) !== to

export function hiddenIn(faults: readonly Levelled[], excluded: readonly string[]): Hidden {
  const hidden = faults.filter(({ found, shown }) => !shown || isLowered(found.severity, shown.severity))
  const alike = groupBy(hidden, ({ found, shown }) => `${found.code} ${found.severity} ${shown?.severity}`)
  const rules = [...alike.values()].flatMap(({ 0: first, length: count }) =>
    first
      ? { code: first.found.code, severity: first.found.severity, shownAs: first.shown?.severity ?? null, count }
      : [],
  )
  return { rules, folders: [...excluded] }
}

/** One sentence, or none where nothing was hidden. */
export function tellOfHidden({ rules, folders }: Hidden): string[] {
  const countOf = (isShown: boolean): number =>
    rules.reduce((sum, { shownAs, count }) => sum + ((shownAs !== null) === isShown ? count : 0), 0)
  const effects = [
    countOf(false) > 0 && `hid ${plural(countOf(false), 'fault')}`,
    countOf(true) > 0 && `lowered the severity of ${plural(countOf(true), 'fault')}`,
    folders.length > 0 && `kept ${plural(folders.length, 'folder')} from being searched for Skills`,
  ].filter((effect) => effect !== false)
  return effects.length > 0 ? [`Settings in skillwright.json, or in comments, ${listOf(effects)}.`] : []
}
