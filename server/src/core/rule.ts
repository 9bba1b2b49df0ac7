import { type Diagnostic, type Edit, type Fix, type Place, type Severity, wholeFile, worstOf } from './diagnostic'
import { messageOf } from './errors'
import type { Example } from './example'
import { nearest } from './nearest'
import type { CheckContext } from './package'
import { quote } from './phrases'
import { findSecrets, maskSecrets, maskSpans } from './secrets'
import type { PlaceInText } from './source-text'

export interface Finding {
  at: PlaceInText
  message: string
  fixes?: Fix[]
  related?: Diagnostic['related']
  subject?: string
  /** In place of the rule's own severity. */
  severity?: Severity
  hosts?: Diagnostic['hosts']
  /** In place of the rule that found it. See `limitReached`. */
  reportedAs?: RulePage
}

/** What the rule reference and `explain` say of a rule. */
export interface RulePage {
  code: string
  /** The usual severity. A finding may differ by host or by what the importer does. */
  severity: Severity
  summary: string
  why: string
  /** Absent only where no set of files can show the fault. */
  example?: Example
  blocksWriting?: boolean | 'sending'
  /** Its findings say that a check stopped early, so no setting, comment, baseline or `--rule` hides them. */
  unfinished?: boolean
}

export interface Rule<Subject> extends RulePage {
  check(subject: Subject): Iterable<Finding>
}

export const checkFailed: RulePage = {
  code: 'check/failed',
  severity: 'error',
  unfinished: true,
  summary: 'A check could not finish',
  why: 'A rule stopped partway, a package could not be read, or an archive is too large for Skillwright to examine. The package may have faults that are not shown, so it never counts as clean. This rule cannot be turned off.',
}

export const checkLimit: RulePage = {
  code: 'check/limit',
  severity: 'error',
  unfinished: true,
  summary: 'A check stopped at one of the limits of Skillwright',
  why: 'What lies beyond the limit was not checked, so the package may have faults that are not shown. Where a rule stops listing its findings, this is as severe as they are. This rule cannot be turned off.',
}

/**
 * What a rule yields when it reaches a cap and leaves something unchecked. `message` names the cap and says what to do.
 * Every cap is listed in docs/security.md.
 */
export const limitReached = (at: Place, message: string): Finding => ({ at, message, reportedAs: checkLimit })

/** One file cannot bury a report, or an editor, under a single rule. */
const MAX_FINDINGS = 200

export function diagnose(foundBy: RulePage, finding: Finding): Diagnostic {
  const { at, message, fixes = [], subject, hosts, reportedAs: rule = foundBy } = finding
  const { unfinished } = rule
  const mask = (text: string): string => at.secrets?.mask(text) ?? maskSecrets(text)
  // A secret that a fix cut or changed would still be in the package, and no scan would know it for one.
  const disguisesSecret = ({ file, range, text }: Edit): boolean => {
    if (file === at.file && [range.start, range.end].some(({ offset }) => at.secrets?.isCutAt(offset))) return true
    const rest = maskSpans(text, findSecrets(text))
    return mask(rest) !== rest
  }
  return {
    file: at.file,
    range: at.range,
    excerpt: at.excerpt,
    code: rule.code,
    severity: finding.severity ?? worstOf(Object.values(hosts ?? {})) ?? rule.severity,
    message: mask(message + slipIn(at.silences, rule)),
    fixes: fixes
      .filter(({ edits }) => !edits?.some(disguisesSecret))
      .map((fix) => ({ ...fix, title: mask(fix.title) })),
    related: finding.related?.map((place) => ({ ...place, message: mask(place.message) })),
    subject: subject && mask(subject),
    hosts,
    blocksWriting: rule.blocksWriting ?? foundBy.blocksWriting,
    unfinished,
    silencedByComment: !unfinished && at.silences?.includes(rule.code),
  }
}

/** A sentence for a comment that was meant to silence this rule, and misspells its code. */
function slipIn(silenced: readonly string[] | undefined, { code, unfinished }: RulePage): string {
  if (!silenced || unfinished || silenced.includes(code)) return ''
  const written = nearest(code, silenced)
  return written ? ` The comment above names ${quote(written)}, but this rule's code is ${code}.` : ''
}

/** Leaves out the rules that nobody wants. One that says that a check stopped early always runs. */
export const wanted = <Each extends RulePage>(
  rules: readonly Each[],
  { wants }: Pick<CheckContext, 'wants'>,
): readonly Each[] => (wants ? rules.filter(({ code, unfinished }) => unfinished || wants(code)) : rules)

/** A rule that throws is reported on `file`, and the other rules still run. */
export function runRules<Subject>(rules: readonly Rule<Subject>[], subject: Subject, file: string): Diagnostic[] {
  const diagnostics: Diagnostic[] = []
  for (const rule of rules) {
    let count = 0
    try {
      for (const finding of rule.check(subject)) {
        const diagnostic = diagnose(rule, finding)
        if (!diagnostic.silencedByComment && ++count > MAX_FINDINGS) {
          diagnostics.push(tooManyFindings(rule, diagnostic))
          break
        }
        diagnostics.push(diagnostic)
      }
    } catch (error) {
      const message = `The check ${rule.code} could not finish, so faults may be missing: ${messageOf(error)}`
      diagnostics.push(diagnose(checkFailed, { at: wholeFile(file), message, subject: rule.code }))
    }
  }
  return diagnostics
}

/** Stands in for the first finding that is not listed, and for all that would follow. */
function tooManyFindings(rule: RulePage, { file, range, excerpt, severity }: Diagnostic): Diagnostic {
  const message = `${rule.code} has more than ${MAX_FINDINGS} findings in this package, and the rest are not listed. Mend some to see the others.`
  return diagnose(rule, {
    ...limitReached({ file, range, excerpt }, message),
    subject: rule.code,
    severity: worstOf([severity, rule.severity]),
  })
}
