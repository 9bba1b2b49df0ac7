import { mkdir } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { readProfile } from '../../authoring/profile'
import { promptOf, setPrompt } from '../../authoring/prompt'
import { type Scaffold, type ScaffoldRequest, planScaffold, writeScaffold } from '../../authoring/scaffold'
import { firstPlaceholder } from '../../authoring/starters'
import { parentOf, toEnginePath } from '../../files/paths'
import { toWorkspaceEdit } from '../convert'
import type { Feature } from '../feature'
import { outcomeOf } from '../outcome'

const WATCHER_MILLISECONDS = 200

/** On Linux, VS Code never watches a folder that appears in the same instant as its parent, as `skills/x` would. */
async function makeWatchedFolder(folder: string): Promise<void> {
  // Where this fails, so does the write that follows, which says why.
  const made = await mkdir(folder, { recursive: true }).catch(() => undefined)
  if (made !== undefined) await sleep(WATCHER_MILLISECONDS)
}

/** What the New commands and the prompt editor ask for. */
export const authoringRequests: Feature = {
  register(session) {
    const { workspace, live, uriOf } = session
    const plan = ({ folder, listIn, ...request }: ScaffoldRequest): Scaffold =>
      planScaffold(workspace, { ...request, folder: toEnginePath(folder), listIn: listIn && toEnginePath(listIn) })

    session.onRequest('skillwright/checkNew', async (request) => {
      await live.settled()
      return outcomeOf(() => plan(request).path)
    })
    session.onRequest('skillwright/new', async (request) => {
      await live.settled()
      const planned = await outcomeOf(() => plan(request))
      if ('result' in planned) await makeWatchedFolder(parentOf(planned.result.path))
      return outcomeOf(() => {
        const scaffold = plan(request)
        writeScaffold(scaffold)
        live.fileChanged(scaffold.path)
        const { file, texts, listing } = scaffold
        return { file, placeholder: firstPlaceholder(texts[file] ?? ''), listing: toWorkspaceEdit(listing, uriOf) }
      })
    })
    session.onRequest('skillwright/prompt', ({ specialist }) =>
      outcomeOf(() => promptOf(readProfile(workspace, toEnginePath(specialist)))),
    )
    session.onRequest('skillwright/promptEdit', ({ specialist, text }) =>
      outcomeOf(() => toWorkspaceEdit(setPrompt(readProfile(workspace, toEnginePath(specialist)), text), uriOf)),
    )
  },
}
