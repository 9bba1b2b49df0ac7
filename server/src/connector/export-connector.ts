import { Refusal } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { baseName, parentOf, toEnginePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { BYTE_ORDER_MARK } from '../files/tree-file'
import { isStrictJson } from '../syntax/json'
import { readClientText } from './clients/client-file'
import { CLIENTS, type ExportForm, type Note } from './clients/clients'
import { clientText, mergeEntry } from './clients/merge'
import { toClient } from './clients/to-client'
import { SCRIPT_NOT_REBASED, describePaths, projectOf, rebased } from './relative-paths'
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

/** Rewrites the template's relative paths for the output file's place, if that is known. */
function movedTo(output: string | undefined, form: ExportForm, template: Template, folder: string): [Template, Note[]] {
  const isForApp = form === 'template' || (form === 'generic' && baseName(output ?? '') !== CLIENTS['claude-code'].file)
  const isKnown = !isForApp && output !== undefined
  const project = isKnown ? projectOf(output) : undefined
  const { template: moved, paths, isInScript } = rebased(template, folder, project)
  const remedy = "The server will not start in the template's folder, so write the whole path."
  const messages = [
    paths.length > 0 &&
      (isKnown
        ? `Changed ${describePaths(paths)} to ${project ? "start from the project's folder" : 'the whole path'}, since the client does not start in the template's folder.`
        : `The server is started with ${describePaths(paths)}. ${remedy}`),
    isInScript && `${SCRIPT_NOT_REBASED} ${remedy}`,
  ]
  return [isKnown ? moved : template, messages.flatMap((message) => (message ? { message } : []))]
}

export async function exportConnector(
  file: string,
  original: Template,
  { form, output, merge, force = false }: ExportRequest,
): Promise<Exported> {
  const [template, pathNotes] = movedTo(output, form, original, parentOf(toEnginePath(file)))
  const entry = form === 'template' ? undefined : toClient(template, form)
  const exported = {
    text: entry ? await clientText(entry) : templateText(template),
    notes: [...pathNotes, ...(entry?.notes ?? [])],
  }
  if (output === undefined) return exported
  const stats = statOrNothing(output)
  if (stats && !stats.isFile()) throw new Refusal(`${baseName(output)} is not a file.`)
  if (entry && stats && statOrNothing(file) && realPathOf(output) === realPathOf(file))
    throw new Refusal('That would write over the template itself.')
  if (entry && merge && !stats) {
    writeAtomically(output, (await mergeEntry(output, '', entry, force)).text, { replace: false })
    return exported
  }
  if (!entry || !merge || !stats) {
    writeAtomically(output, exported.text, { replace: force })
    return exported
  }
  const existing = new DiskFile(output, stats)
  const before = readClientText(output, existing)
  const { text: after, notes } = await mergeEntry(output, before, entry, force)
  exported.notes.push(...notes)
  const { byteOrderMark, encoding } = existing.decode()
  if (after !== before) writeAtomically(output, (byteOrderMark ? BYTE_ORDER_MARK : '') + after, { replace: true })
  if (after !== before && encoding === 'utf-16')
    exported.notes.push({ message: `${baseName(output)} was UTF-16, and is now UTF-8.` })
  if (entry.client.syntax === 'json' && !isStrictJson(after)) {
    exported.notes.push({
      message: `${baseName(output)} has a comment or a comma after a last item. Plain JSON allows neither, so the client may ignore the whole file until you remove it.`,
    })
  }
  return exported
}
