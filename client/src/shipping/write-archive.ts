import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { confirm, plainText } from '../shared/commands'
import { shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { counted, lastSegment, sizeText, someOf } from '../shared/wording'
import { announceArchive, confirmReplacing, outputFolderFor } from './output'

type Plan = JobResult<'planPackage'>

/** Packages one Skill, one Specialist, or the Skills under these engine paths as a bundle. */
export async function writeArchive(server: Server, paths: [string, ...string[]]): Promise<void> {
  await offerToSave(paths)
  const name = paths.length === 1 ? plainText(lastSegment(paths[0])) : 'the bundle'
  const params = { paths, folder: outputFolderFor(paths[0]), split: false }
  let plan = await server.runJob('planPackage', params, { title: `Checking ${name}` })
  if (plan.canSplit) {
    await confirm('Split these Skills into several bundles?', plan.refusal ?? '', 'Split')
    params.split = true
    plan = await server.runJob('planPackage', params, { title: `Checking ${name}` })
  }
  if (plan.refusal !== null) return void explainRefusal(plan)

  const replace = await confirmReplacing(plan.archives.flatMap(({ path, exists }) => (exists ? path : [])))
  const outcome = await server.runJob('package', { ...params, replace }, { title: `Packaging ${name}` })
  const [first] = outcome.written
  if (!first) return void explainRefusal(outcome)
  const { leftOut, diagnostics } = outcome.preview
  const hasMoreToShow = leftOut.length > 0 || diagnostics.some(({ severity }) => severity === 'warning')
  void announceArchive(report(outcome), first.path, hasMoreToShow ? { Details: () => showPreview(outcome) } : {})
}

function report({ written, archives, preview }: JobResult<'package'>): string {
  const files = archives.reduce((sum, { fileCount }) => sum + fileCount, 0)
  const bytes = written.reduce((sum, { size }) => sum + size, 0)
  const warnings = preview.diagnostics.filter(({ severity }) => severity === 'warning').length
  const names = someOf(written.map(({ path }) => shownPath(path)))
  const facts = [counted(files, 'file'), sizeText(bytes), ...(warnings > 0 ? [counted(warnings, 'warning')] : [])]
  const leftOut = someOf(preview.leftOut.map(({ path, isFolder }) => (isFolder ? `${path}/` : path)))
  return `Wrote ${names} (${facts.join(', ')}).${leftOut && ` Left out ${leftOut}.`}`
}

async function explainRefusal(plan: Plan): Promise<void> {
  const cause = plan.preview.diagnostics.find(({ severity, blocksWriting }) => severity === 'error' || blocksWriting)
  const isSaid = !cause || plan.refusal?.includes(cause.message)
  const message = `${plan.refusal}${isSaid ? '' : ` ${shownPath(cause.file)}: ${cause.message}`}`
  if (await vscode.window.showErrorMessage(plainText(message), 'Show Why')) await showPreview(plan)
}

const showPreview = ({ preview }: Plan): Thenable<unknown> =>
  vscode.commands.executeCommand('skillwright.preview', vscode.Uri.file(preview.path))
