import * as vscode from 'vscode'
import type { JobParams, JobResult } from '../../../server/src/lsp/protocol'
import type { Layout } from '../preview/messages'
import type { Server } from '../server'
import { answerTo, confirm, plainText } from '../shared/commands'
import { enginePathOf, isWithin, shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { counted, lastSegment, sizeText, someOf } from '../shared/wording'
import {
  announceArchive,
  confirmPlaceholders,
  confirmReplacing,
  leftOutText,
  outputFolderFor,
  wantsLicence,
} from './output'

type Plan = JobResult<'planPackage'>

/** What to package: one Skill, one Specialist, or the Skills under these engine paths. */
export interface Selection {
  paths: [string, ...string[]]
  /** Without it, everything goes into one archive. */
  layout?: Layout
}

/** The selection as the server's jobs take it. */
export const requestFor = ({ paths, layout }: Selection): JobParams<'planPackage'> & Pick<Selection, 'paths'> => ({
  paths,
  folder: outputFolderFor(paths[0]),
  each: layout === 'each',
  split: layout === 'split',
})

export async function writeArchive(server: Server, selection: Selection): Promise<void> {
  const { paths } = selection
  await offerToSave(paths)
  const name = paths.length === 1 ? plainText(lastSegment(paths[0])) : 'the Skills'
  const makePlan = (addLicence?: boolean): Promise<Plan> =>
    server.runJob('planPackage', { ...requestFor(selection), addLicence }, { title: `Checking ${name}` })
  let plan = await makePlan()
  if (plan.canSplit) {
    if (plan.suitsEach) await confirm('Write one archive for each Skill?', plan.refusal ?? '', 'Package Each')
    else await confirm('Split these Skills into several bundles?', plan.refusal ?? '', 'Split')
    selection = { paths, layout: plan.suitsEach ? 'each' : 'split' }
    plan = await makePlan()
  }
  if (plan.refusal !== null) return void explainRefusal(plan, selection)
  if (await prefersExport(server, plan))
    return void (await vscode.commands.executeCommand(
      'skillwright.exportSpecialist',
      vscode.Uri.file(plan.preview.path),
    ))
  await confirmPlaceholders(plan.preview, 'Package')
  const addLicence = await wantsLicence(plan.preview, 'Package')
  // A licence counts as content of a Specialist's version.
  if (addLicence && plan.preview.shape === 'specialist') plan = await makePlan(addLicence)
  const unraised = plan.preview.cautions.find(({ kind }) => kind === 'same-version')
  if (unraised) await confirm('Package under the same version?', unraised.message, 'Package Anyway')

  const outputs = [...plan.archives, ...(plan.checksums ? [plan.checksums] : [])]
  const replace = await confirmReplacing(outputs.flatMap(({ path, exists }) => (exists ? path : [])))
  const params = { ...requestFor(selection), addLicence, replace }
  const outcome = await server.runJob('package', params, { title: `Packaging ${name}` })
  const [first] = outcome.written
  if (!first) return void explainRefusal(outcome, selection)
  const { leftOut, diagnostics } = outcome.preview
  const hasMoreToShow = leftOut.length > 0 || diagnostics.some(({ severity }) => severity === 'warning')
  const details = { Details: () => showPreview(outcome, selection) }
  void announceArchive(report(outcome), first.path, outcome.preview, hasMoreToShow ? details : {})
}

function report({ written, archives, checksums, preview }: JobResult<'package'>): string {
  const files = archives.reduce((sum, { fileCount }) => sum + fileCount, 0)
  const bytes = written.reduce((sum, { size }) => sum + size, 0)
  const warnings = preview.diagnostics.filter(({ severity }) => severity === 'warning').length
  const names = someOf(written.map(({ path }) => shownPath(path)))
  const facts = [counted(files, 'file'), sizeText(bytes), ...(warnings > 0 ? [counted(warnings, 'warning')] : [])]
  const notes = preview.cautions.filter(({ kind }) =>
    ['earlier-archives', 'host-refuses', 'ignored-skills'].includes(kind),
  )
  return `Wrote ${names} (${facts.join(', ')}).${checksums ? ` Their checksums are in ${shownPath(checksums.path)}.` : ''}${leftOutText(preview)}${notes.map(({ message }) => ` ${message}`).join('')}`
}

async function explainRefusal(plan: Plan, selection: Selection): Promise<void> {
  if (await vscode.window.showErrorMessage(plainText(plan.refusal ?? ''), 'Show Why'))
    await showPreview(plan, selection)
}

/** Whether the user chose to export the Specialist instead. Cancels the command if they chose nothing. */
async function prefersExport(server: Server, { preview }: Plan): Promise<boolean> {
  const caution = preview.cautions.find(({ kind }) => kind === 'skills-not-bundled')
  const packages = caution ? await server.request('skillwright/packages', null) : []
  // An export takes Skills only from the Specialist's own folder of the workspace.
  const library = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(preview.path))?.uri
  const isHere = packages.some(
    ({ kind, name, owner, path }) =>
      kind === 'skill' &&
      !owner &&
      library &&
      isWithin(enginePathOf(library), path) &&
      caution?.names.includes(name ?? ''),
  )
  if (!isHere) return false
  const options = { modal: true, detail: caution?.message }
  const question = 'Export the Specialist with its Skills?'
  return (
    (await answerTo(vscode.window.showWarningMessage(question, options, 'Export…', 'Package Without Them'))) ===
    'Export…'
  )
}

const showPreview = ({ preview }: Plan, selection: Selection): Thenable<unknown> =>
  vscode.commands.executeCommand('skillwright.preview', vscode.Uri.file(preview.path), { selection })
