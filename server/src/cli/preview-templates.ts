import { isError } from '../core/diagnostic'
import { isArchiveName } from '../open-science/listing'
import { checkScope, openScope } from '../workspace/check'
import { print, printJson } from './output'
import { checkSummary } from './reports/check-summary'
import { reportJson } from './reports/json'
import { diagnosticLines } from './reports/text'

/** A template is imported as the one file that it is, so its check is its preview. Says whether `path` holds only such. */
export function previewTemplates(path: string, format: string): boolean {
  const result = isArchiveName(path) ? undefined : checkScope(openScope([path]))
  if (!result?.packages.length || result.packages.some(({ kind }) => kind !== 'connector')) return false
  const installable = !result.diagnostics.some(isError) && result.packages.every(({ outcome }) => outcome === 'imports')
  process.exitCode = installable ? 0 : 1
  const summary = checkSummary(result, { known: 0, foundNothing: false, unwritten: new Set() })
  if (format === 'json') printJson({ ...reportJson(result), installable, budgets: [] })
  else print(...diagnosticLines(result.diagnostics), ...summary)
  return true
}
