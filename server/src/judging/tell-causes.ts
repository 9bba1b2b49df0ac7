import { type Diagnostic, wholeFile } from '../core/diagnostic'
import { groupBy } from '../core/group-by'
import { quotePaths } from '../core/phrases'
import { diagnose } from '../core/rule'
import { APP } from '../core/target'
import type { Candidate } from '../open-science/candidate'
import { type Cause, isFatal } from '../open-science/cause'
import { CAUSE_RULES } from './rules'
import { type ArchiveRule, type Telling, archiveOf } from './rules/telling'

export interface Told {
  diagnostic: Diagnostic
  /** What the diagnostic says of this cause alone. */
  reason: string
}

const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ')

/** Words the causes that a rule for archives knows. Many of one kind make one diagnostic. */
export function tellCauses(causes: readonly { cause: Cause; of?: Candidate }[]): Map<Cause, Told> {
  const worded = causes.flatMap(({ cause, of }) => {
    for (const rule of CAUSE_RULES) {
      const telling = rule.tell(cause)
      if (telling) return { cause, of, rule, telling }
    }
    return []
  })
  const groups = groupBy(worded, ({ cause, of, rule, telling }) =>
    // What keeps one Skill out of a library has to be marked in that Skill.
    telling.group === undefined
      ? cause
      : [rule.code, cause.effect, telling.group, rule.blocksWriting && of?.path].join('\0'),
  )
  const told = new Map<Cause, Told>()
  for (const [first, ...others] of groups.values()) {
    if (!first) continue
    const diagnostic = diagnosticOf(
      first,
      others.map(({ cause }) => cause.name),
    )
    for (const { cause, telling } of [first, ...others])
      told.set(cause, { diagnostic, reason: sentences(telling.message, telling.advice) })
  }
  return told
}

function diagnosticOf(
  { cause, rule, telling }: { cause: Cause; rule: ArchiveRule; telling: Telling },
  others: string[],
): Diagnostic {
  const severity = telling.severity ?? (isFatal(cause) ? 'error' : rule.severity)
  return diagnose(rule, {
    at: wholeFile(telling.isOfArchive || cause.name === '' ? archiveOf(cause) : cause.path),
    message: sentences(
      telling.message,
      others.length > 0 && `The same goes for ${quotePaths(others)}.`,
      telling.advice,
    ),
    severity,
    hosts: telling.concernsAll ? undefined : { [APP.target]: severity },
  })
}
