import { isError } from '../core/diagnostic'
import type { Target } from '../core/target'
import { checkScope, openScope } from '../workspace/check'
import { planFixes, writeFixes } from '../workspace/fix'
import { print, printJson } from './output'
import { reportJson } from './reports/json'
import { diagnosticLines } from './reports/text'

export interface CheckOptions {
  fix?: boolean
  unsafeFixes?: boolean
  target?: Target[]
  format: string
}

export function runCheck(paths: string[], options: CheckOptions): void {
  if (options.fix) writeFixes(planFixes(openScope(paths, { targets: options.target }), { unsafe: options.unsafeFixes }))
  const result = checkScope(openScope(paths, { targets: options.target }))
  if (options.format === 'json') printJson(reportJson(result))
  else print(...diagnosticLines(result.diagnostics))
  process.exitCode = result.diagnostics.some(isError) ? 1 : 0
}
