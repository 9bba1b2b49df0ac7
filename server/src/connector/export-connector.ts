import { Refusal } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { baseName } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { BYTE_ORDER_MARK } from '../files/tree-file'
import { readClientText } from './clients/client-file'
import { CLIENTS, type ExportForm, type Note } from './clients/clients'
import { clientText, mergedText } from './clients/merge'
import { toClient } from './clients/to-client'
import { type Template, templateText } from './template'

export interface ExportRequest {
  form: ExportForm
  /** An engine path. Without one, nothing is written. */
  output?: string
  merge?: boolean
  /** Replaces the file or, when merging, a server of the same name. */
  force?: boolean
}

export interface Exported {
  /** This server alone. A merged file is never handed back, since it may hold the secrets of others. */
  text: string
  notes: Note[]
}

/** The name that the app gives to an export, or the file that a client reads. */
export const usualFileOf = (form: ExportForm, name: string): string =>
  form === 'template' ? `open-science-connector-${name}.json` : CLIENTS[form].file.replace('<name>', name)

export async function exportConnector(
  file: string,
  template: Template,
  { form, output, merge, force = false }: ExportRequest,
): Promise<Exported> {
  const entry = form === 'template' ? undefined : toClient(template, form)
  const exported = { text: entry ? await clientText(entry) : templateText(template), notes: entry?.notes ?? [] }
  if (output === undefined) return exported
  const stats = statOrNothing(output)
  if (stats && !stats.isFile()) throw new Refusal(`${baseName(output)} is not a file.`)
  if (entry && stats && statOrNothing(file) && realPathOf(output) === realPathOf(file))
    throw new Refusal('That would write over the template itself.')
  if (!entry || !merge || !stats) {
    writeAtomically(output, exported.text, { replace: force })
    return exported
  }
  const existing = new DiskFile(output, stats)
  const before = readClientText(output, existing)
  const after = await mergedText(output, before, entry, force)
  const { byteOrderMark, encoding } = existing.decode()
  if (after !== before) writeAtomically(output, (byteOrderMark ? BYTE_ORDER_MARK : '') + after, { replace: true })
  if (after !== before && encoding === 'utf-16')
    exported.notes.push({ message: `${baseName(output)} was UTF-16, and is now UTF-8.` })
  return exported
}
