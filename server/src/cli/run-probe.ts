import { resultLines, targetOf } from '../connector/probe/describe'
import { probe } from '../connector/probe/probe'
import { fullMessageOf } from '../connector/probe/result'
import { parentOf, toEnginePath } from '../files/paths'
import { colors, note, print, printJson, printable } from './output'
import { reportJson } from './reports/json'
import { templateOrReport } from './template-or-report'
import { withProgress } from './terminal'

export interface ProbeCommandOptions {
  timeout: number
  format: string
}

export async function runProbe(file: string, { timeout, format }: ProbeCommandOptions): Promise<void> {
  const opened = templateOrReport(file, 'probed', format)
  if (!opened) return
  const { template, report } = opened
  note(`Probing ${targetOf(template)}`)
  const folder = parentOf(toEnginePath(file))
  const result = await withProgress(({ signal }) => probe(template, { folder, seconds: timeout, signal }))
  process.exitCode = result.status === 'failed' ? 1 : 0
  if (format === 'json') return printJson({ ...reportJson(report), ...result, message: fullMessageOf(result) })
  print(resultLines(result, printable, colors.bold).join('\n'))
  if (result.reason === 'timeout') note('To wait longer, raise --timeout.')
}
