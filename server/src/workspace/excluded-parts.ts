import type { Diagnostic } from '../core/diagnostic'
import { blockersOf } from '../core/gate'
import type { Settings } from './settings'

/**
 * Whether a fault lies in an excluded part of the package whose name is in `mainFile`, and so goes unsaid. That part is
 * still packed, so what would stop the archive is still said of it.
 */
export const isInExcludedPart = (diagnostic: Diagnostic, settings: Settings, mainFile: string): boolean =>
  !diagnostic.unfinished &&
  blockersOf([diagnostic], 'send').length === 0 &&
  settings.excludes(diagnostic.file, false) &&
  !settings.excludes(mainFile, false)
