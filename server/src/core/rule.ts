import { type Diagnostic, type Fix, type Place, type Severity, wholeFile, worstOf } from './diagnostic'
import { messageOf } from './errors'
import type { Example } from './example'
import { maskSecrets } from './secrets'

export interface Finding {
  at: Place
  message: string
  fixes?: Fix[]
  subject?: string
  /** In place of the rule's own severity. */
  severity?: Severity
  hosts?: Diagnostic['hosts']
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
  blocksWriting?: boolean
}

export interface Rule<Subject> extends RulePage {
  check(subject: Subject): Iterable<Finding>
}

export const checkFailed: RulePage = {
  code: 'check/failed',
  severity: 'error',
  summary: 'A check could not finish',
  why: 'A rule stopped partway, or a package is past one of the limits of Skillwright. The package may have faults that are not shown, so it never counts as clean. This rule cannot be turned off.',
}

/** One file cannot bury a report, or an editor, under a single rule. */
const MAX_FINDINGS = 200

export function diagnose(rule: RulePage, finding: Finding): Diagnostic {
  const { at, message, fixes = [], subject, hosts } = finding
  return {
    file: at.file,
    range: at.range,
    excerpt: at.excerpt,
    code: rule.code,
    severity: finding.severity ?? worstOf(Object.values(hosts ?? {})) ?? rule.severity,
    message: maskSecrets(message),
    fixes,
    subject: subject && maskSecrets(subject),
    hosts,
    blocksWriting: rule.blocksWriting,
    silencedByComment: at.silences?.includes(rule.code),
  }
}

/** A rule that throws is reported on `file`, and the other rules still run. */
export function runRules<Subject>(rules: readonly Rule<Subject>[], subject: Subject, file: string): Diagnostic[] {
  const diagnostics: Diagnostic[] = []
  for (const rule of rules) {
    let count = 0
    try {
      for (const finding of rule.check(subject)) {
        const diagnostic = diagnose(rule, finding)
        diagnostics.push(diagnostic)
        if (diagnostic.silencedByComment || ++count < MAX_FINDINGS) continue
        diagnostic.message += ` (This rule stops after ${MAX_FINDINGS} findings in a package.)`
        break
      }
    } catch (error) {
      const message = `The check ${rule.code} could not finish, so faults may be missing: ${messageOf(error)}`
      diagnostics.push(diagnose(checkFailed, { at: wholeFile(file), message, subject: rule.code }))
    }
  }
  return diagnostics
}
