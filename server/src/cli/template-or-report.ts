import type { Diagnostic } from '../core/diagnostic'
import { baseName, toEnginePath } from '../files/paths'
import { UnfitTemplate, openTemplate } from '../workspace/open-template'
import { note, printJson, reportFailure } from './output'
import { reportJson } from './reports/json'
import { diagnosticLines } from './reports/text'

/** The checked template, or nothing once its faults have been reported. Standard output is kept for the result. */
export function templateOrReport(
  file: string,
  use: 'exported' | 'tested',
  format: string,
): ReturnType<typeof openTemplate> | undefined {
  try {
    return openTemplate(file, use)
  } catch (error) {
    if (!(error instanceof UnfitTemplate)) throw error
    process.exitCode = 1
    if (format === 'json') printJson({ ...reportJson(error.report), error: error.message })
    else {
      process.stderr.write(`${diagnosticLines(error.report.diagnostics).join('\n')}\n`)
      reportFailure(`${baseName(toEnginePath(file))} was not ${use}. Mend it first.`, false)
    }
    return undefined
  }
}

export function noteWarnings(diagnostics: readonly Diagnostic[]): void {
  for (const { severity, message } of diagnostics) if (severity === 'warning') note(`warning: ${message}`)
}
