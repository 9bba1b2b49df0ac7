import { setImmediate } from 'node:timers/promises'
import { type Diagnostic, automaticFix, isError } from '../core/diagnostic'
import { UsageError } from '../core/errors'
import type { CheckResult } from '../core/package'
import { plural, quotePaths } from '../core/phrases'
import type { Target } from '../core/target'
import { type Coverage, DEFAULT_BASELINE, compareWithBaseline, writeBaseline } from '../workspace/baseline'
import { type Scope, type ScopeResult, checkScope, openScope } from '../workspace/check'
import { type FileChange, type FixPlan, countFixes, planFixes, writeChange } from '../workspace/fix'
import { ruleWithCode } from '../workspace/rule-page'
import { note, print, printJson, printable, showPath } from './output'
import { type Circumstances, checkSummary } from './reports/check-summary'
import { annotation } from './reports/github'
import { reportJson } from './reports/json'
import { sarifLog } from './reports/sarif'
import { diagnosticLines } from './reports/text'
import { threadProgram } from './run-thread'
import { progressLine, withProgress } from './terminal'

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
  if (options.unsafeFixes && !options.fix && !options.diff)
    throw new UsageError('--unsafe-fixes goes with --fix or --diff.')
  const codes = options.rule?.flatMap((list) => list.split(',')).map((code) => ruleWithCode(code).code)
  const isAsked = ({ code }: Pick<Diagnostic, 'code'>): boolean => !codes || codes.includes(code)
  function open(): Scope {
    const progress = progressLine()
    const scope = openScope(paths, {
      targets: options.target,
      rules: codes,
      onProgress: progress.onProgress,
      program: threadProgram(),
    })
    progress.clear()
    return scope
  }

  const plan =
    options.fix || options.diff ? planFixes(open(), { unsafe: options.unsafeFixes, accepts: isAsked }) : undefined
  const unwritten = plan && options.fix ? await write(plan) : new Set<string>()

  const scope = open()
  const checked = checkScope(scope)
  const asked = checked.diagnostics.filter((diagnostic) => diagnostic.unfinished || isAsked(diagnostic))
  const covers: Coverage = (file, code) => scope.covers(file) && isAsked({ code })
  const diagnostics = applyBaseline(asked, covers, options)
  const result = { ...checked, diagnostics }
  const foundNothing =
    checked.packages.length === 0 && !scope.workspace.locations().some(({ kind }) => kind === 'release')

  if (plan && options.diff) await printDiff(plan, result, options)
  else
    printResult(result, options, {
      known: asked.length - diagnostics.length,
      foundNothing,
      isNarrowed: !!codes,
      unwritten,
    })
  if (foundNothing) {
    const say = options.format === 'text' ? print : note
    for (const { file = '', value } of scope.workspace.settings.found())
      if (value.exclude?.length)
        say(printable(`"exclude" in ${showPath(file)} leaves out ${quotePaths(value.exclude)}.`))
    for (const hint of (await import('./client-file-hint')).clientFileHints(paths)) say(printable(hint))
  }
  const fails = (diagnostic: Diagnostic): boolean =>
    isError(diagnostic) || (!!options.strict && diagnostic.severity === 'warning')
  process.exitCode = diagnostics.some(fails) || unwritten.size > 0 ? 1 : 0
}

/** One file that cannot be written does not stop the others. Returns those that were not. */
async function write({ changes }: FixPlan): Promise<Set<string>> {
  const written: FileChange[] = []
  try {
    await withProgress(async ({ signal }) => {
      for (const change of changes) {
        signal?.throwIfAborted()
        const cause = writeChange(change)
        if (cause === undefined) written.push(change)
        else note(`${showPath(change.file)} was not fixed: ${cause}.`)
        // Ctrl+C is heard between two files.
        await setImmediate()
      }
    })
  } finally {
    if (written.length > 0) note(`Fixed ${plural(countFixes(written), 'fault')} in ${plural(written.length, 'file')}.`)
  }
  const done = new Set(written)
  return new Set(changes.filter((change) => !done.has(change)).map(({ file }) => file))
}

function applyBaseline(all: Diagnostic[], covers: Coverage, options: CheckOptions): Diagnostic[] {
  const written = options.writeBaseline === true ? DEFAULT_BASELINE : options.writeBaseline
  const path = written ?? options.baseline
  if (path === undefined) return all
  const { diagnostics, mended } = (written === undefined ? compareWithBaseline : writeBaseline)(path, all, covers)
  const progress = `${plural(mended, 'fault')} in ${path} ${mended === 1 ? 'is' : 'are'} now mended.`
  if (mended > 0) note(written === undefined ? `${progress} Run --write-baseline ${path} to record that.` : progress)
  if (written !== undefined) note(`Wrote ${path}. Pass --baseline ${path} to fail on new faults only.`)
  return diagnostics
}

function printResult(result: ScopeResult, options: CheckOptions, circumstances: Circumstances): void {
  const { format, rule } = options
  const { diagnostics } = result
  if (format === 'json') printJson(reportJson(result))
  else if (format === 'sarif') printJson(sarifLog(diagnostics))
  else {
    // A baseline holds no hints, so old ones would be noted again on every pull request.
    const hasBaseline = options.baseline !== undefined || options.writeBaseline !== undefined
    const isNoted = ({ severity, unfinished }: Diagnostic): boolean =>
      !hasBaseline || severity !== 'info' || !!unfinished
    const lines =
      format === 'github' ? diagnostics.filter(isNoted).map(annotation) : diagnosticLines(diagnostics, { fold: !rule })
    print([...lines, ...checkSummary(result, circumstances)].join('\n'))
  }
}

async function printDiff(plan: FixPlan, result: CheckResult, { format, unsafeFixes }: CheckOptions): Promise<void> {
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
    note(
      `--fix${unsafeFixes ? ' --unsafe-fixes' : ''} would mend ${plural(plan.fixCount, 'fault')} in ${plural(plan.changes.length, 'file')}.`,
    )
  else note(`Nothing to fix.${unsafe > 0 ? ` --unsafe-fixes would show ${unsafe} more.` : ''}`)
}
