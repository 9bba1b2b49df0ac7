import type { Diagnostic } from '../core/diagnostic'
import { blockersOf } from '../core/gate'
import type { Settings } from './settings'

/** An excluded part of a package is still packed, so what would stop the archive is still said of it. */
export const withoutExcluded = (diagnostics: Diagnostic[], settings: Settings, mainFile: string): Diagnostic[] =>
  diagnostics.filter(
    (diagnostic) =>
      diagnostic.unfinished ||
      blockersOf([diagnostic], 'send').length > 0 ||
      !settings.excludes(diagnostic.file, false) ||
      settings.excludes(mainFile, false),
  )
