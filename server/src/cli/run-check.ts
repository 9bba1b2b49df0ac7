import { type Diagnostic, automaticFix, isError } from '../core/diagnostic'
import { UsageError } from '../core/errors'
import type { CheckResult } from '../core/package'
import { plural } from '../core/phrases'
import type { Target } from '../core/target'
import { DEFAULT_BASELINE, withoutKnownFaults, writeBaseline } from '../workspace/baseline'
import { type Scope, checkScope, openScope } from '../workspace/check'
import { type FixPlan, planFixes, writeFixes } from '../workspace/fix'
import { ruleWithCode } from '../workspace/rule-page'
import { note, print, printJson, showPath } from './output'
import { checkSummary } from './reports/check-summary'
import { annotation } from './reports/github'
import { reportJson } from './reports/json'
import { sarifLog } from './reports/sarif'
import { diagnosticLines } from './reports/text'
import { progressLine } from './terminal'
import { tuneForShortRun } from './tune-v8'

export interface CheckOptions {
  fix?: boolean
  unsafeFixes?: boolean
  diff?: boolean
  rule?: string[]
  target?: Target[]
  strict?: boolean
  baseline?: string
  writeBaseline?: string | true
  format: string
}

export async function runCheck(paths: string[], options: CheckOptions): Promise<void> {
  tuneForShortRun()
  if (options.unsafeFixes && !options.fix && !options.diff)
    throw new UsageError('--unsafe-fixes goes with --fix or --diff.')
  const codes = options.rule?.flatMap((list) => list.split(',')).map((code) => ruleWithCode(code).code)
  const isAsked = ({ code, unfinished }: Diagnostic): boolean => !codes || codes.includes(code) || !!unfinished
  function open(): Scope {
    const progress = progressLine()
    const scope = openScope(paths, { targets: options.target, onProgress: progress.onProgress })
    progress.clear()
    return scope
  }

  const plan =
    options.fix || options.diff ? planFixes(open(), { unsafe: options.unsafeFixes, accepts: isAsked }) : undefined
  if (plan && options.fix) write(plan)

  const checked = checkScope(open())
  const asked = checked.diagnostics.filter(isAsked)
  const diagnostics = applyBaseline(asked, options)
  const result = { ...checked, diagnostics }

  if (plan && options.diff) await printDiff(plan, result, options.format)
  else printResult(result, options, asked.length - diagnostics.length)
  const fails = (diagnostic: Diagnostic): boolean =>
    isError(diagnostic) || (!!options.strict && diagnostic.severity === 'warning')
  process.exitCode = diagnostics.some(fails) ? 1 : 0
}

function write(plan: FixPlan): void {
  const skipped = writeFixes(plan)
  for (const file of skipped) note(`${showPath(file)} changed meanwhile, and was left as it is.`)
  if (plan.changes.length > skipped.length)
    note(`Fixed ${plural(plan.fixCount, 'fault')} in ${plural(plan.changes.length - skipped.length, 'file')}.`)
}

function applyBaseline(diagnostics: Diagnostic[], options: CheckOptions): Diagnostic[] {
  const written = options.writeBaseline === true ? DEFAULT_BASELINE : options.writeBaseline
  if (written !== undefined) {
    writeBaseline(written, diagnostics)
    note(`Wrote ${written}. Pass --baseline ${written} to fail on new faults only.`)
  }
  const baseline = written ?? options.baseline
  return baseline === undefined ? diagnostics : withoutKnownFaults(baseline, diagnostics)
}

function printResult(result: CheckResult, { format, rule }: CheckOptions, known: number): void {
  const { diagnostics } = result
  if (format === 'json') printJson(reportJson(result))
  else if (format === 'sarif') printJson(sarifLog(diagnostics))
  else {
    const lines = format === 'github' ? diagnostics.map(annotation) : diagnosticLines(diagnostics, { fold: !rule })
    print([...lines, ...checkSummary(result, known)].join('\n'))
  }
}

async function printDiff(plan: FixPlan, result: CheckResult, format: string): Promise<void> {
  const { diffLines, diffOf } = await import('./reports/diff')
  if (format === 'json') {
    return printJson({
      ...reportJson(result),
      diffs: plan.changes.map((change) => ({ file: showPath(change.file), diff: diffOf(change) })),
    })
  }
  for (const change of plan.changes) print(diffLines(diffOf(change)).join('\n'))
  const unsafe = result.diagnostics.filter((diagnostic) => automaticFix(diagnostic)?.safety === 'unsafe').length
  if (plan.fixCount > 0)
    note(`--fix would mend ${plural(plan.fixCount, 'fault')} in ${plural(plan.changes.length, 'file')}.`)
  else note(`Nothing to fix.${unsafe > 0 ? ` --unsafe-fixes would show ${unsafe} more.` : ''}`)
}
