import * as vscode from 'vscode'
import type { JobParams, JobResult } from '../../../server/src/lsp/protocol'
import type { Decisions, Notice, PageState } from '../preview/messages'
import type { Server } from '../server'
import { shownPath } from '../shared/files'
import { offerToSave, unsavedDocuments } from '../shared/saving'
import { counted, someOf } from '../shared/wording'

/** Applies the plan of this revision, and gives what the page shows next. */
export async function importInto(
  server: Server,
  source: vscode.Uri,
  library: vscode.Uri,
  revision: string,
  decisions: Decisions,
): Promise<PageState['content']> {
  const params = { path: source.fsPath, library: library.fsPath, expect: revision, ...decisions }
  params.expect = await saveWhatIsReplaced(server, params)
  const { preview, ...outcome } = await server.runJob('import', params, { title: 'Importing' })
  if (outcome.refused?.cause !== 'stale') return { preview, plan: outcome, notice: noticeOf(outcome) }
  // The returned plan still has the old choices applied, so plan again without them.
  const { preview: current, ...plan } = await server.runJob('planImport', {
    path: params.path,
    library: params.library,
  })
  const lines = [
    'The archive or the workspace has changed since the preview. This is the new preview, so choose again.',
  ]
  return { preview: current, plan, notice: { kind: 'stale', lines } }
}

/** Gives the revision to import: the previewed one, or a new one if the only change since is that files were saved. */
async function saveWhatIsReplaced(server: Server, { expect, ...request }: JobParams<'import'>): Promise<string> {
  if (unsavedDocuments().length === 0) return expect
  const { revision, specialist, skills } = await server.runJob('planImport', request)
  const replaced = [specialist, ...skills].flatMap(
    (each) => (each?.disposition === 'replace' && each.installed?.path) || [],
  )
  const isSaved = revision === expect && (await offerToSave(replaced, 'change'))
  return isSaved ? (await server.runJob('planImport', request)).revision : expect
}

function noticeOf({ refused, written, backup, skills }: Omit<JobResult<'import'>, 'preview'>): Notice {
  if (refused) return { kind: 'refused', lines: [refused.message] }
  const stayedOut = skills.filter(({ disposition }) => disposition === null).length
  const lines = [written.length > 0 ? `Wrote ${someOf(written.map(shownPath))}.` : 'Nothing needed to change.']
  if (backup !== null) lines.push(`What was replaced is kept in ${shownPath(backup)}.`)
  if (stayedOut > 0) lines.push(`${counted(stayedOut, 'Skill')} could not be imported, for the reasons below.`)
  return { kind: stayedOut > 0 ? 'partial' : 'done', lines }
}
