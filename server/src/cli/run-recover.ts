import { Refusal } from '../core/errors'
import { recoverLibrary } from '../library/journal'
import { libraryFolder } from '../library/library'
import { JSON_VERSION, print, printJson, printable, showPath } from './output'

export function runRecover(given: string, format: string): void {
  const folder = libraryFolder(given)
  const state = recoverLibrary(folder)
  if (state === 'busy') throw new Refusal('Another Skillwright is still making this change. Wait for it to finish.')
  const undone = state === 'mended'
  if (format === 'json') return printJson({ version: JSON_VERSION, packages: [], diagnostics: [], undone })
  const shown = showPath(folder) === '.' ? 'this folder' : printable(showPath(folder))
  print(undone ? `The unfinished change to ${shown} is undone.` : `There is no unfinished change to ${shown}.`)
}
