import { helperDependencyCycle, helperDependencyUnknown } from './dependency'
import { helperExport } from './export'
import { helperFile } from './file'
import { helperIdTaken } from './id-taken'
import type { HelperRule } from './subject'
import { helperTopLevel } from './top-level'

export const HELPER_RULES: readonly HelperRule[] = [
  helperFile,
  helperExport,
  helperTopLevel,
  helperIdTaken,
  helperDependencyCycle,
  helperDependencyUnknown,
]
