import { Refusal } from '../core/errors'
import { joinPath } from '../files/paths'
import { recoverLibrary } from '../library/journal'
import { libraryFolder } from '../library/library'
import { BACKUPS } from '../library/locations'
import { JSON_VERSION, print, printJson, printable, showPath } from './output'

export function runRecover(given: string, format: string): void {
  const folder = libraryFolder(given)
  const state = recoverLibrary(folder)
  if (state === 'busy') throw new Refusal('Another Skillwright is still making this change. Wait for it to finish.')
  const undone = state === 'mended'
  if (format === 'json') return printJson({ version: JSON_VERSION, packages: [], diagnostics: [], undone })
  const shown = showPath(folder) === '.' ? 'this folder' : printable(showPath(folder))
  if (!undone) return print(`There is no unfinished change to ${shown}.`)
  const backups = printable(showPath(joinPath(folder, BACKUPS)))
  print(
    `The unfinished change to ${shown} is undone.`,
    `If you have edited a file that it wrote, your version is in ${backups}.`,
  )
}
