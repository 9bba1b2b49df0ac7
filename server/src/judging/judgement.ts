import type { Budget } from '../core/budget'
import type { Diagnostic } from '../core/diagnostic'
import type { PackageReport } from '../core/package'
import type { FileTree } from '../files/file-tree'
import type { Candidate as Forecasted } from '../open-science/candidate'
import type { Cause } from '../open-science/cause'

/** Something that the app tries to import, with the words for what becomes of it. */
export interface Candidate extends Pick<Forecasted, 'files' | 'isNested'> {
  /** `installsAs` takes the whole archive into account. It is also null for a second copy of a Skill. */
  report: PackageReport
  causes: readonly Cause[]
  /** Its files, read from the archive again when asked for. */
  tree: () => FileTree
  /** Why it is refused, dropped, renamed or not installed again, and the diagnostic that says so. */
  reason?: string
  explanation?: Diagnostic
  /** It stands for a nested archive that yields no Skill. */
  isArchive?: boolean
}

export interface LeftOut {
  /** An engine path. */
  path: string
  isFolder: boolean
  /** A clause: "its name starts with a dot". */
  reason: string
}

/** What the app makes of a listing, in words. No settings have been applied to the diagnostics. */
export interface Judgement {
  /** A Specialist comes before its Skills. */
  candidates: Candidate[]
  diagnostics: Diagnostic[]
  budgets: Budget[]
  leftOut: LeftOut[]
}
