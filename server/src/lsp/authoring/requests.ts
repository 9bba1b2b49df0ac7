import type { WorkspaceEdit } from 'vscode-languageserver/node'
import { readProfile, readSource } from '../../authoring/profile'
import { promptOf, setPrompt } from '../../authoring/prompt'
import { type Scaffold, type ScaffoldRequest, planScaffold, writeScaffold } from '../../authoring/scaffold'
import { firstPlaceholder } from '../../authoring/starters'
import type { Edit } from '../../core/diagnostic'
import { applyEdits } from '../../core/source-text'
import { writeAtomically } from '../../files/atomic-write'
import { toEnginePath } from '../../files/paths'
import { BYTE_ORDER_MARK } from '../../files/tree-file'
import { toWorkspaceEdit } from '../convert'
import type { Feature } from '../feature'
import { outcomeOf } from '../outcome'
import type { Session } from '../session'

/** Writes edits to one `specialist.json`. If it has unsaved text, they are left for the editor to apply. */
function editProfile({ documents, workspace, live, uriOf }: Session, edits: Edit[]): WorkspaceEdit {
  const file = edits[0]?.file
  const document = file === undefined ? undefined : documents.at(file)
  if (file === undefined || (document && documents.isUnsaved(document))) return toWorkspaceEdit(edits, uriOf)
  const { text, byteOrderMark } = readSource(workspace, file)
  writeAtomically(file, (byteOrderMark ? BYTE_ORDER_MARK : '') + applyEdits(text, edits), { replace: true })
  live.fileChanged(file)
  return { changes: {} }
}

/** What the New commands and the prompt editor ask for. */
export const authoringRequests: Feature = {
  register(session) {
    const { workspace, live } = session
    const plan = ({ folder, listIn, ...request }: ScaffoldRequest): Scaffold =>
      planScaffold(workspace, { ...request, folder: toEnginePath(folder), listIn: listIn && toEnginePath(listIn) })

    session.onRequest('skillwright/checkNew', async (request) => {
      await live.settled()
      return outcomeOf(() => plan(request).path)
    })
    session.onRequest('skillwright/new', async (request) => {
      await live.settled()
      return outcomeOf(() => {
        const scaffold = plan(request)
        writeScaffold(scaffold)
        live.fileChanged(scaffold.path)
        const { file, texts, listing } = scaffold
        return { file, placeholder: firstPlaceholder(texts[file] ?? ''), listing: editProfile(session, listing) }
      })
    })
    session.onRequest('skillwright/prompt', ({ specialist }) =>
      outcomeOf(() => promptOf(readProfile(workspace, toEnginePath(specialist)))),
    )
    session.onRequest('skillwright/promptEdit', ({ specialist, text }) =>
      outcomeOf(() => editProfile(session, setPrompt(readProfile(workspace, toEnginePath(specialist)), text))),
    )
  },
}
