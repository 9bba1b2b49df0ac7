import { Refusal } from '../core/errors'
import { baseName } from '../files/paths'
import { interruptedAround, unfinishedChangeIn } from '../library/locations'
import type { Session } from './session'

const UNDO = { title: 'Undo the Change' }

/** Opening a folder moves none of its files. The user decides whether an unfinished change is undone. */
export function mentionUnfinishedChanges(session: Session, roots: readonly string[]): void {
  for (const library of interruptedAround(roots)) void offerToUndo(session, library)
}

async function offerToUndo(session: Session, library: string): Promise<void> {
  if (!(await session.warn(unfinishedChangeIn(`the folder ${baseName(library)}`), UNDO))) return
  const { recoverLibrary } = await import('../library/journal')
  await session.attempt(() => {
    if (recoverLibrary(library) === 'busy') throw new Refusal('Another Skillwright is still making this change.')
    session.live.fileChanged(library)
  })
}
