import { CLIENTS, EXPORT_FORMS, type ExportForm } from '../connector/clients/clients'
import { EntryExists } from '../connector/clients/merge'
import { exportConnector, usualFileOf } from '../connector/export-connector'
import { Refusal, UsageError } from '../core/errors'
import { listOf } from '../core/phrases'
import { statOrNothing } from '../files/disk-file'
import { toEnginePath } from '../files/paths'
import { cautionsIn } from '../shipping/cautions'
import { refuseToReplaceMainFile } from '../shipping/outputs'
import { note, printJson, printable, print, showPath } from './output'
import { reportJson } from './reports/json'
import { noteWarnings, templateOrReport } from './template-or-report'

export interface ExportConnectorOptions {
  client?: string
  output?: string
  /** The file to merge into, or true for `output`, and failing that for the client's file in this project. */
  merge?: boolean | string
  force?: boolean
  format: string
}

export async function runExportConnector(file: string, options: ExportConnectorOptions): Promise<void> {
  const { client = 'generic', force, format } = options
  const form = EXPORT_FORMS.find((known) => known === client)
  if (!form) throw new UsageError(`There is no client "${client}". Choose ${listOf(EXPORT_FORMS, 'or')}.`)
  const output = outputOf(form, options)
  const opened = templateOrReport(file, 'exported', format)
  if (!opened) return
  const { template, report } = opened
  const merge = !!options.merge
  if (output !== undefined && statOrNothing(output)) {
    refuseToReplaceMainFile(output)
    const ways = form === 'template' ? '--force to replace it' : '--merge to add to it, or --force to replace it'
    if (!merge && !force) throw new Refusal(`${showPath(output)} already exists, and was not changed. Use ${ways}.`)
  }
  const { text, notes } = await exportConnector(file, template, { form, output, merge, force }).catch(
    (error: unknown) => {
      throw error instanceof EntryExists ? new Refusal(`${error.message} Use --force to replace that server.`) : error
    },
  )
  const shown = output === undefined ? null : showPath(output)
  if (format === 'json') return printJson({ ...reportJson(report), client: form, output: shown, text, notes })
  if (shown === null) process.stdout.write(text)
  else print(printable(merge ? `${shown} now has the server "${template.name}".` : `Wrote ${shown}.`))
  noteWarnings(report.diagnostics)
  for (const { message } of [...cautionsIn(report.diagnostics, showPath), ...notes]) note(`note: ${message}`)
  if (shown === null && form !== 'template' && form !== 'generic')
    note(`note: This goes in ${usualFileOf(form, template.name)}.`)
}

function outputOf(form: ExportForm, { output, merge }: ExportConnectorOptions): string | undefined {
  if (!merge) return output === undefined ? undefined : toEnginePath(output)
  if (form === 'template') throw new UsageError('A template holds one server, so --merge needs a client.')
  const file =
    typeof merge === 'string' ? merge : (output ?? (CLIENTS[form].isProjectFile ? CLIENTS[form].file : undefined))
  if (file === undefined) throw new UsageError('Name the file to merge into, as in --merge FILE.')
  return toEnginePath(file)
}
