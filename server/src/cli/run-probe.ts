import { targetOf } from '../connector/probe/describe'
import { probe } from '../connector/probe/probe'
import { parentOf, toEnginePath } from '../files/paths'
import { note, print, printJson } from './output'
import { reportJson } from './reports/json'
import { fullMessageOf, probeLines } from './reports/probe'
import { noteWarnings, templateOrReport } from './template-or-report'
import { withProgress } from './terminal'

export interface ProbeCommandOptions {
  timeout: number
  format: string
}

export async function runProbe(file: string, { timeout, format }: ProbeCommandOptions): Promise<void> {
  const opened = templateOrReport(file, 'tested', format)
  if (!opened) return
  const { template, report } = opened
  note(`Probing ${targetOf(template)}`)
  const folder = parentOf(toEnginePath(file))
  const result = await withProgress(({ signal }) => probe(template, { folder, seconds: timeout, signal }))
  process.exitCode = result.status === 'failed' ? 1 : 0
  if (format === 'json') return printJson({ ...reportJson(report), ...result, message: fullMessageOf(result) })
  print(probeLines(result).join('\n'))
  if (result.status === 'failed') noteWarnings(report.diagnostics)
  if (result.reason === 'timeout') note('To wait longer, raise --timeout.')
}
